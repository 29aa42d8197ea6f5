"""The cold build of the first release's course, by that release and by this tree, in turns."""

import argparse
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tools import CUTLINE, command, environment

REPOSITORY = Path(__file__).resolve().parents[1]
RELEASE = "52f85e4"


class Seconds(NamedTuple):
    wall: float
    cpu: float


def unpack_release(scratch: Path) -> Path:
    archive, release = scratch / "release.tar", scratch / "release"
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=REPOSITORY, check=True)
    shutil.unpack_archive(archive, release)
    return release


def cold_build(tree: Path, project: Path) -> Seconds:
    CUTLINE.forget(project)
    variables = environment(project) | {"PYTHONPATH": str(tree / "generator")}
    started, before = time.perf_counter(), os.times()
    subprocess.run(
        command(CUTLINE.build), cwd=project, env=variables, capture_output=True, check=True
    )
    after = os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    return Seconds(time.perf_counter() - started, user + system)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="each figure is their median")
    runs = parser.parse_args().runs
    with TemporaryDirectory() as scratch:
        release, project = unpack_release(Path(scratch)), Path(scratch, "project")
        shutil.copytree(release / "content", project / "content")
        # The first turn only has Python write its bytecode.
        turns = [
            (cold_build(release, project), cold_build(REPOSITORY, project)) for _ in range(runs + 1)
        ][1:]
    print(f"| Cold build | {RELEASE} | This tree | Ratio |\n|---|---|---|---|")
    for name, field in {"Wall": "wall", "CPU": "cpu"}.items():
        old, new = (
            statistics.median(getattr(build, field) for build in builds)
            for builds in zip(*turns, strict=True)
        )
        print(f"| {name} | {old:.3g} s | {new:.3g} s | {new / old:.2f} |")


if __name__ == "__main__":
    main()
