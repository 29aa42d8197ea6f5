"""Running git, with its failures as our errors."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from cutline.problems import ContentError, Problem


@dataclass(frozen=True)
class Git:
    folder: Path

    def run(self, *arguments: str, check: bool = True, stdin: str = "", **environment: str) -> str:
        try:
            done = subprocess.run(
                ["git", "-c", "core.sparseCheckout=false", *arguments],
                cwd=self.folder,
                env={**os.environ, **environment},
                capture_output=True,
                input=stdin.encode(errors="surrogateescape"),  # as bytes, or Windows adds CRs
            )
        except FileNotFoundError:
            if not check:
                return ""
            raise ContentError(Problem("git", 0, "it is not installed", "install git")) from None
        if done.returncode and check:
            hint = "nothing was published; mend that and deploy again"
            said = done.stderr.decode(errors="replace")
            raise ContentError(Problem(f"git {arguments[0]}", 0, "failed", hint, "error", said))
        return "" if done.returncode else done.stdout.decode(errors="surrogateescape").strip()
