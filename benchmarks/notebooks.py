"""A folder of notebooks as HTML from their stored outputs: cutline beside nbconvert."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from measure import megabytes
from tools import command, environment


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cold_run(line: list[str], folder: Path) -> Sample:
    """`line` writes into `site`. CPU time is that of the processes that it waits for too."""
    for name in ("site", ".cache"):
        shutil.rmtree(folder / name, ignore_errors=True)
    before, started = os.times(), time.perf_counter()
    subprocess.run(line, cwd=folder, env=environment(folder), capture_output=True, check=True)
    seconds, after = time.perf_counter() - started, os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return Sample(seconds, cpu, megabytes(folder / "site"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the notebooks and their images")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    names = sorted(path.name for path in given.folder.glob("*.ipynb"))
    if not names:
        parser.error(f"{given.folder} has no notebooks")
    lines = {
        "cutline": command("cutline build --pages *.ipynb"),
        # In one call, so that it starts only once.
        "nbconvert": [*command("jupyter nbconvert --to html --output-dir site"), *names],
    }
    samples: dict[str, list[Sample]] = {tool: [] for tool in lines}
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(given.folder, Path(temporary, "notebooks"))
        for _ in range(given.runs):
            for tool, line in lines.items():
                samples[tool].append(cold_run(line, folder))
    print(f"| {len(names)} notebooks | Time | CPU time | Output |\n|---|---|---|---|")
    for tool, runs in samples.items():
        median = Sample(*map(statistics.median, zip(*runs, strict=True)))
        times = f"{median.seconds:.1f} s | {median.cpu_seconds:.1f} s"
        print(f"| {tool} | {times} | {median.megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
