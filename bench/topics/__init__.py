"""One module a topic, each with a function `run(bench: Bench) -> Iterator[Result]`."""
