"""A git.exe for Wine, which hands each call to Linux's git with its paths translated.

So `deploy` is tested on a Windows Python, but not with Git for Windows.
"""

import ctypes
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path


def for_linux(word):
    if not re.match(r"[A-Za-z]:[\\/]", word):
        return word
    translate = ctypes.cdll.kernel32.wine_get_unix_file_name
    translate.restype = ctypes.c_char_p
    return translate(word).decode()


def translated(quoted_path):
    return f'"{for_linux(quoted_path[1].decode().replace(2 * os.sep, os.sep))}"'.encode()


def main():
    """Wine starts a Linux program but cannot wait for it or share a pipe, so files carry it all."""
    given = sys.stdin.buffer.read()
    if "--stdin-paths" in sys.argv:
        given = re.sub(rb'"(.+)"', translated, given)
    variables = [f"{k}={for_linux(v)}" for k, v in os.environ.items() if k.startswith("GIT_")]
    command = ["env", "-C", for_linux(str(Path.cwd())), *variables, "git"]
    command += map(for_linux, sys.argv[1:])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in").write_bytes(given)
        script = f"cd {shlex.quote(for_linux(name))}\n{shlex.join(command)} <in >out 2>err\n"
        (folder / "run").write_bytes(f"{script}echo $? >ended; mv ended status\n".encode())
        subprocess.run(["start.exe", "/unix", "/bin/sh", for_linux(str(folder / "run"))])
        while not (folder / "status").exists():
            time.sleep(0.02)
        sys.stdout.buffer.write((folder / "out").read_bytes())
        sys.stderr.buffer.write((folder / "err").read_bytes())
        return int((folder / "status").read_text())


if __name__ == "__main__":
    from pip._vendor.distlib.scripts import ScriptMaker

    shutil.copy(__file__, sysconfig.get_path("purelib"))
    ScriptMaker(None, sysconfig.get_path("scripts")).make("git = git_bridge:main")
