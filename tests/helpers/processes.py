"""The command as a process that goes on: a preview that serves, a build that is stopped."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import psutil

from support import COMMAND, until


@contextmanager
def serving(project, *options):
    """`cutline serve` on a free port. Its `next_line` waits for what it prints."""
    call = [*COMMAND, "serve", project, "--port", "0", *options]
    with subprocess.Popen(
        call, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            found = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            yield SimpleNamespace(
                url=found[0], port=int(found[1]), next_line=server.stdout.readline
            )
        finally:
            server.kill()
        assert "Traceback" not in server.stdout.read()


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def stop_build(folder, sign, how, *options, **environment):
    """Send the signal `how` once a file matches `sign`, and see all of its processes end."""
    build = subprocess.Popen(
        [*COMMAND, "build", folder, *options],
        stderr=subprocess.PIPE,
        env={**os.environ, **environment},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    until(lambda: list(folder.glob(sign)))
    family = [process.pid for process in psutil.Process(build.pid).children(recursive=True)]
    build.send_signal(getattr(signal, how))
    assert b"Traceback" not in build.communicate(timeout=60)[1]
    assert build.returncode != 0
    until(lambda: all(map(is_gone, family)))
