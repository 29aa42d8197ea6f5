"""Watching a build's processes end."""

import os
import signal
import subprocess

import psutil

from support import COMMAND, until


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
