"""Running a note's cells in order, in a process of their own whose group holds the kernel."""

import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager, NoSuchKernel

from cutline.cells.kernel import (
    SHELL,
    KernelError,
    KernelMessage,
    Session,
    TimedOut,
    open_session,
    own_kernel,
)
from cutline.cells.mentions import texts_in_cell
from cutline.cells.messages import Displays
from cutline.cells.model import Code, Executed, Finding, NoteJob
from cutline.cells.widgets.groups import Group
from cutline.cells.widgets.kernel_calls import OWN_SECONDS, KernelCalls
from cutline.cells.widgets.note_widgets import NoteWidgets, Placer
from cutline.cells.widgets.sweeper import Sweeper, Swept
from cutline.figures.failures import package_of, without_machine_paths
from cutline.jobs.child import tally
from cutline.jobs.fingerprints import of_bytes, of_path
from cutline.problems import Message

_SECONDS_TO_START = 1  # about, for a kernel
_IN_TEMPORARY_FILE = re.compile(r" \(\d+\.py, line \d+\)$")  # the end of a SyntaxError's text


def warm_up() -> None:
    """Importing this module is all that can be done before a note is known."""


def run(job: NoteJob) -> Executed:
    """Whatever the cells do is a finding, and never an exception."""
    kernel, looked_at, findings = _kernel(job)
    start = Executed(findings=findings, inputs={str(path): of_path(path) for path in looked_at})
    try:
        with open_session(kernel, job.file.parent, job.root, OWN_SECONDS) as session:
            runner = _Runner(job, session, start)
            runner.run_cells()
        return runner.with_widgets(kernel)
    except KernelError as error:
        return Executed(findings=[*findings, Finding(0, 0, _portable(error.message, job.root))])


def _kernel(job: NoteJob) -> tuple[KernelSpec, list[Path], list[Finding]]:
    """The note's own if it is installed, and the files whose change would make it another."""
    if not job.kernel:
        return own_kernel(), [], []
    kernels = KernelSpecManager()
    files = [Path(folder, job.kernel.lower(), "kernel.json") for folder in kernels.kernel_dirs]
    with suppress(NoSuchKernel, OSError, ValueError):
        if (kernel := kernels.get_kernel_spec(job.kernel)).language.lower() == "python":
            return kernel, files, []
    message = f"there is no Python kernel named '{job.kernel}', so cutline's own Python runs it"
    hint = f"in its environment: python -m ipykernel install --user --name {job.kernel}"
    return own_kernel(), files, [Finding(0, 0, Message(message, hint, "notice"))]


class _Runner:
    def __init__(self, job: NoteJob, session: Session, result: Executed) -> None:
        self._job, self._session, self._result = job, session, result
        self._kernel = KernelCalls(session, job)
        self._widgets = NoteWidgets(self._kernel)

    def run_cells(self) -> None:
        """As Run All does. No widget is moved in this kernel."""
        result, displays, published = self._result, Displays(), []
        tally.total, began = len(self._job.cells), time.monotonic()
        try:
            for number, cell in enumerate(self._job.cells):
                published.append(messages := self._widgets.take(self._run_cell(number, cell)))
                displays.note(messages)
                tally.done += 1
                if result.failed:
                    break
                self._widgets.prepare(messages)
            else:
                inputs, result.written = self._kernel.ask("setup.finish()")
                result.inputs = {**inputs, **result.inputs}
        except KernelError as error:
            result.findings.append(Finding(max(len(published) - 1, 0), 0, error.message))
        self._outputs = list(map(displays.outputs, published))
        self._seconds = time.monotonic() - began + _SECONDS_TO_START

    def with_widgets(self, kernel: KernelSpec) -> Executed:
        result, job = self._result, self._job
        groups = sorted(
            (g for g in self._widgets.groups.all if g.is_wired), key=lambda g: max(g.cells)
        )
        sweeper = Sweeper(job, kernel, result.written, self._seconds)
        swept = {group: known for group in groups if (known := sweeper.known(group))}
        left = [group for group in groups if group not in swept]
        if left and job.is_preview:
            first = self._finished(swept | {group: sweeper.waiting(group) for group in left})
            if result.failed:  # the author is about to save again
                return first
            tally.send_early(first)
        for group in left:
            swept[group] = sweeper.swept(group)
            group.close()
        if sweeper.finish():
            result.written = {name: of_path(Path(name)) for name in result.written}
        return self._finished(swept)

    def _finished(self, swept: Mapping[Group, Swept]) -> Executed:
        so_far = self._result
        result = Executed(
            findings=[*so_far.findings], written=so_far.written, links=self._job.links
        )
        Placer(self._widgets, self._job, result).place(self._outputs, swept)
        read = {name: digest for one in swept.values() for name, digest in one.inputs.items()}
        result.inputs = {**read, **so_far.inputs}
        result.thinned = frozenset(name for one in swept.values() for name in one.thinned)
        result.digest = of_bytes(repr((result.outputs, result.plainly)))
        result.findings = [
            finding._replace(message=_portable(finding.message, self._job.root))
            for finding in sorted(result.findings, key=lambda finding: finding.cell)
        ]
        return result

    def _run_cell(self, number: int, cell: Code) -> list[KernelMessage]:
        if texts := sorted(set(texts_in_cell(cell.source))):
            self._kernel.ask(f"setup.mention({texts!r})")
        self._session.seconds = cell.seconds
        findings = self._result.findings
        try:
            reply = self._session.run(cell.source, as_cell=True)
        except KernelError as error:
            answers = isinstance(error, TimedOut) and _ends_in_error(error.messages)
            line = self._failed_line(cell) if answers else 0
            findings.append(Finding(number, line, error.message))
            return [message for message in error.messages if message["msg_type"] != "error"]
        if reply.error and not cell.may_fail:
            name, value = reply.error["ename"], reply.error["evalue"]
            message = _IN_TEMPORARY_FILE.sub("", f"{name}: {value}").removesuffix(": ")
            findings.append(
                Finding(number, self._failed_line(cell), Message(message, _hint(name, value)))
            )
        return reply.messages

    def _failed_line(self, cell: Code) -> int:
        with suppress(KernelError):
            line: int = self._kernel.ask(f"setup.failed_line({SHELL})", OWN_SECONDS)
            lines = cell.source.splitlines()
            # IPython does not count the empty lines that a cell starts with.
            empty = next((n for n, text in enumerate(lines) if text.strip()), 0)
            return max(0, min(empty + line, len(lines)) - 1)
        return 0


def _ends_in_error(messages: Sequence[KernelMessage]) -> bool:
    return bool(messages) and messages[-1]["msg_type"] == "error"


def _hint(name: str, value: str) -> str:
    if name == "ModuleNotFoundError" and (module := re.search(r"'(\w+)", value)):
        return f"install it in the kernel's environment: pip install {package_of(module[1])}"
    if name == "StdinNotImplementedError":
        return "nobody can type in a build: write the value in the code, or use a widget"
    return "to show an error on purpose, start the cell with `#| error: true`"


def _portable(message: Message, root: Path) -> Message:
    return replace(message, text=without_machine_paths(message.text, root))
