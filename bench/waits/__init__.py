"""The parts of the table in docs/benchmarks.md. Each module's `run` yields its rows."""
