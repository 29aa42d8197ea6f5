"""Build the same notes with cutline and its peers, and print the times and their ratios."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import measure
from tools import CUTLINE, TOOLS, Tool

COLUMNS = {"Cold": "s", "Edit": "s", "Save to served": "s", "Output": "MB"}


def timings(tool: Tool, folder: Path, note: Path, runs: int) -> dict[str, float]:
    def cold() -> float:
        tool.forget(folder)
        return measure.seconds(tool.build, folder)

    def edited() -> float:
        measure.edit(note)
        return measure.seconds(tool.build, folder)

    return {
        "Cold": measure.median(runs, cold),
        "Edit": measure.median(runs, edited),
        "Output": measure.megabytes(folder / tool.output),
    }


def compare(count: int, tools: tuple[Tool, ...], runs: int) -> None:
    print(f"\n| {count:,} notes | {' | '.join(COLUMNS)} |\n|---|{'---|' * len(COLUMNS)}")
    ours: dict[str, float] = {}
    for tool in tools:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "notes")
            note = tool.lay_out(folder, count)
            row = timings(tool, folder, note, runs)
            if tool.serve:
                served = measure.save_to_served(tool.serve, folder, note, tool.page, 3 * runs)
                row["Save to served"] = served
        ours = ours or row
        cells = [
            f"{row[name]:.3g} {unit}" + ("" if row is ours else f" ({row[name] / ours[name]:.1f}×)")
            if name in row
            else ""
            for name, unit in COLUMNS.items()
        ]
        print(f"| {tool.name} | {' | '.join(cells)} |", flush=True)


def scale(runs: int) -> None:
    print("\n| cutline | Cold | Edit | Output | Peak memory |\n|---|---|---|---|---|")
    for count in (1000, 10_000, None):
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "notes")
            if count:
                note = CUTLINE.lay_out(folder, count)
            else:
                shutil.copytree(Path(__file__).parents[1] / "content", folder / "content")
                note = folder / "content/en/roc.md"
            peak = measure.peak_megabytes(CUTLINE.build, folder)
            row = timings(CUTLINE, folder, note, runs)
        name = f"{count:,} notes" if count else "The course"
        cells = (
            f"{row['Cold']:.3g} s | {row['Edit']:.3g} s | {row['Output']:.3g} MB | {peak:.0f} MB"
        )
        print(f"| {name} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, nargs="*", default=[100, 1000], metavar="N")
    parser.add_argument("--runs", type=int, default=3, help="each figure is their median")
    parser.add_argument("--no-scale", action="store_true", help="skip 10,000 notes and the course")
    parser.add_argument("--tools", type=int, default=len(TOOLS), help="only the first so many")
    arguments = parser.parse_args()
    for count in arguments.notes:
        compare(count, TOOLS[: arguments.tools], arguments.runs)
    if not arguments.no_scale:
        scale(arguments.runs)


if __name__ == "__main__":
    main()
