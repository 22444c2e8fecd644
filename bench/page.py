"""Writes saved results into docs/benchmarks.md, below its heading Figures, and draws their chart."""

import itertools
import json
import operator
import subprocess
import sys
from pathlib import Path
from typing import Any

HEADING = "\n## Figures\n"
CHART = "images/benchmarks.svg"

Saved = dict[str, Any]


def heading(saved: Saved) -> str:
    return f"{saved['papers']:,} papers ({saved['source']})"


def tables(results: list[Saved]) -> str:
    parts = []
    for papers, topics in itertools.groupby(results, heading):
        parts.append(f"### {papers}")
        for system, alike in itertools.groupby(topics, operator.itemgetter("system")):
            parts.append(f"{system}.")
            parts += [f"#### `{saved['topic']}`\n\n{saved['table']}" for saved in alike]
    return "\n\n".join(parts)


def draw(results: list[Saved], chart: Path) -> None:
    topics = [saved for saved in results if saved["speed_ups"]]
    points = "".join(
        f"{ratio} {-place} {saved['topic']}\n"
        for place, saved in enumerate(topics)
        for ratio in saved["speed_ups"]
    )
    settings = f"chart = '{chart}'; topics = {len(topics)}; papers = '{heading(results[0])}'"
    script = Path(__file__).with_name("ratios.gp")
    chart.parent.mkdir(exist_ok=True)
    subprocess.run(["gnuplot", "-e", settings, script], input=points, text=True, check=True)


def main(folder: Path, page: Path) -> None:
    results = [json.loads(path.read_text()) for path in sorted(folder.glob("*.json"))]
    # The ranker's page holds these figures.
    results = [saved for saved in results if saved["topic"] != "accuracy"]
    if not results:
        sys.exit(f"{folder} holds no results: run make bench first")
    results.sort(key=lambda saved: (saved["source"] == "generated", saved["source"], saved["papers"]))
    draw([saved for saved in results if heading(saved) == heading(results[0])], page.parent / CHART)
    method = page.read_text().partition(HEADING)[0]
    page.write_text(
        f"{method}{HEADING}\n![Speed-ups over the fastest peer, by topic]({CHART})\n\n{tables(results)}\n"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
