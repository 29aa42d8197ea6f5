"""Running a note's cells in order, in a process of their own whose group holds the kernel."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager, NoSuchKernel

from cutline.cells.kernel import (
    SHELL,
    KernelError,
    Message,
    Session,
    TimedOut,
    open_session,
    own_kernel,
)
from cutline.cells.mentions import texts_in_cell
from cutline.cells.messages import Displays
from cutline.cells.model import Code, Executed, Finding, NoteJob
from cutline.cells.widgets.note_widgets import NoteWidgets
from cutline.figures.failures import package_of, without_machine_paths
from cutline.jobs.child import tally
from cutline.jobs.fingerprints import of_bytes, of_path

#: The modules that track a kernel's files, each after those that it imports.
TRACKER = ("paths", "jobs.fingerprints", "jobs.mentions", "jobs.hooks", "jobs.tracking")
_OWN_SECONDS = 60  # for cutline's code in the kernel
_IN_TEMPORARY_FILE = re.compile(r" \(\d+\.py, line \d+\)$")  # the end of a SyntaxError's text


def warm_up() -> None:
    """Importing this module is all that can be done before a note is known."""


def run(job: NoteJob) -> Executed:
    """Whatever the cells do is a finding, and never an exception."""
    result = Executed()
    kernel, looked_at = _kernel(job, result)
    try:
        with open_session(kernel, job.file.parent, job.root, _OWN_SECONDS) as session:
            _Runner(job, session, result).run()
    except KernelError as error:
        last = min(len(result.outputs), len(job.cells) - 1)
        result.findings.append(Finding(last, 0, error.message, error.hint))
    result.inputs = {**result.inputs, **{str(path): of_path(path) for path in looked_at}}
    result.digest = of_bytes(repr(result.outputs))
    result.findings = [
        finding._replace(message=without_machine_paths(finding.message, job.root))
        for finding in result.findings
    ]
    return result


def _kernel(job: NoteJob, result: Executed) -> tuple[KernelSpec, list[Path]]:
    """The note's own if it is installed, and the files whose change would make it another."""
    if not job.kernel:
        return own_kernel(), []
    kernels = KernelSpecManager()
    files = [Path(folder, job.kernel.lower(), "kernel.json") for folder in kernels.kernel_dirs]
    with suppress(NoSuchKernel, OSError, ValueError):
        if (kernel := kernels.get_kernel_spec(job.kernel)).language.lower() == "python":
            return kernel, files
    message = f"there is no Python kernel named '{job.kernel}', so cutline's own Python runs it"
    hint = f"in its environment: python -m ipykernel install --user --name {job.kernel}"
    result.findings.append(Finding(0, 0, message, hint, "notice"))
    return own_kernel(), files


class _Runner:
    def __init__(self, job: NoteJob, session: Session, result: Executed) -> None:
        self._job, self._session, self._result = job, session, result
        for module in TRACKER:
            session.load(module)
        self._setup = session.load("cells.inside.setup")
        self._widgets = NoteWidgets(session, job, result)
        texts = sorted({text for cell in job.cells for text in texts_in_cell(cell.source)})
        self._ask(f"start({SHELL}, {str(job.file)!r}, {str(job.root)!r}, {texts!r})", math.inf)

    def run(self) -> None:
        displays, published = Displays(), []
        tally.total = len(self._job.cells)
        for number, cell in enumerate(self._job.cells):
            published.append(messages := self._run_cell(number, cell))
            displays.note(messages)
            tally.done += 1  # a sweep counts its states too
            if self._result.failed:
                break
        self._result.outputs = [
            self._widgets.placed(number, displays.outputs(messages))
            for number, messages in enumerate(published)
        ]
        if not self._result.failed:
            self._result.inputs, self._result.written = self._ask("finish()", math.inf)

    def _ask(self, call: str, seconds: float = _OWN_SECONDS) -> Any:
        """Taking digests has no time limit, since the data may be of any size."""
        self._session.seconds = seconds
        return self._session.evaluate(f"{self._setup}.{call}")

    def _run_cell(self, number: int, cell: Code) -> list[Message]:
        self._session.seconds = cell.seconds
        findings = self._result.findings
        try:
            reply = self._session.run(cell.source, as_cell=True)
        except KernelError as error:
            answers = isinstance(error, TimedOut) and _ends_in_error(error.messages)
            line = self._failed_line(cell) if answers else 0
            findings.append(Finding(number, line, error.message, error.hint))
            return [message for message in error.messages if message["msg_type"] != "error"]
        if reply.error and not cell.may_fail:
            name, value = reply.error["ename"], reply.error["evalue"]
            message = _IN_TEMPORARY_FILE.sub("", f"{name}: {value}").removesuffix(": ")
            findings.append(Finding(number, self._failed_line(cell), message, _hint(name, value)))
        return self._widgets.take(number, reply.messages)

    def _failed_line(self, cell: Code) -> int:
        with suppress(KernelError):
            line: int = self._ask(f"failed_line({SHELL})")
            lines = cell.source.splitlines()
            # IPython does not count the empty lines that a cell starts with.
            empty = next((n for n, text in enumerate(lines) if text.strip()), 0)
            return max(0, min(empty + line, len(lines)) - 1)
        return 0


def _ends_in_error(messages: Sequence[Message]) -> bool:
    return bool(messages) and messages[-1]["msg_type"] == "error"


def _hint(name: str, value: str) -> str:
    if name == "ModuleNotFoundError" and (module := re.search(r"'(\w+)", value)):
        return f"install it in the kernel's environment: pip install {package_of(module[1])}"
    if name == "StdinNotImplementedError":
        return "nobody can type in a build: write the value in the code, or use a widget"
    return "to show an error on purpose, start the cell with `#| error: true`"
