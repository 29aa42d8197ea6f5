"""Wall time, memory and the time from a save to the served page."""

import secrets
import socket
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import IncompleteRead
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
from tools import command, environment

_PATIENCE = 600


def median(runs: int, measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(runs))


def seconds(line: str, folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(
        command(line), cwd=folder, env=environment(folder), capture_output=True, check=True
    )
    return time.perf_counter() - started


def peak_megabytes(line: str, folder: Path) -> float:
    """The most resident memory of the command and its children together, sampled."""
    process, peak = _start(line, folder), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"{line} failed")
    return peak / 1e6


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def edit(note: Path) -> bytes:
    """Add a paragraph, and return a word that only the new page has."""
    word = f"edit{secrets.token_hex(6)}".encode()
    note.write_bytes(note.read_bytes() + b"\n" + word + b"\n")
    return word


def save_to_served(line: str, folder: Path, note: Path, page: str, runs: int) -> float:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener, url = build_opener(ProxyHandler({})), f"http://127.0.0.1:{port}/{page}"

    def wait_for(word: bytes) -> float:
        started = time.perf_counter()
        while time.perf_counter() - started < _PATIENCE:
            # Hugo may serve a page while it is writing it.
            with suppress(OSError, IncompleteRead), opener.open(url) as response:
                if word in response.read():
                    return time.perf_counter() - started
            time.sleep(0.01)
        raise TimeoutError(f"{line} never served the edit")

    def one_save() -> float:
        # A pause that is no multiple of a watcher's period, so that saves fall all over it.
        time.sleep(2 + secrets.randbelow(500) / 1000)
        return wait_for(edit(note))

    server = _start(line.format(port=port), folder)
    try:
        wait_for(b"Note 7")
        one_save()  # to warm up
        return median(runs, one_save)
    finally:
        for member in [*server.children(recursive=True), server]:
            with suppress(psutil.Error):
                member.kill()


def _start(line: str, folder: Path) -> psutil.Popen:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return psutil.Popen(command(line), cwd=folder, env=environment(folder), **quiet)
