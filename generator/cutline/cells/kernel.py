"""A session with a Jupyter kernel: code goes in, and its messages come out."""

import ast
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty
from string import Template
from typing import IO, Any, NamedTuple

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from cutline.cells.privacy import without_machine
from cutline.jobs.processes import clock_of
from cutline.jobs.workers import cause_of_death
from cutline.paths import PACKAGE
from cutline.problems import Refusal

#: As jupyter_client gives it, with `msg_type` and `content`.
KernelMessage = dict[str, Any]

#: An expression for the kernel's IPython, whatever the cells have done to their names.
SHELL = "__import__('IPython').get_ipython()"
MOST_OUTPUT = 50_000_000  # characters, from one piece of code
_SECONDS_TO_START = 120
_SECONDS_TO_STOP = 2
_LOOK_EVERY = 0.1


class Reply(NamedTuple):
    messages: list[KernelMessage]  # all that the code published, comms included
    #: With `ename` and `evalue`, if it raised. An error that a widget caught is only a message.
    error: dict[str, Any] | None


class KernelError(Refusal):
    """The session cannot go on. `messages` are those that came before."""

    def __init__(self, text: str, hint: str, messages: Sequence[KernelMessage] = ()) -> None:
        super().__init__(text, hint)
        self.messages = messages


class TimedOut(KernelError):
    """The code was interrupted. If its messages end in an error, the kernel still answers."""


class Session:
    def __init__(
        self,
        process: subprocess.Popen[bytes],
        client: BlockingKernelClient,
        root: Path,
        seconds: float,
    ) -> None:
        self._process, self._client, self._root = process, client, root
        #: The time that a piece of code may take.
        self.seconds = seconds

    def run(self, code: str, as_cell: bool = False) -> Reply:
        """Only a cell is numbered and kept in `In`."""
        request = self._client.execute(
            code, store_history=as_cell, allow_stdin=False, stop_on_error=False
        )
        messages = self._messages(request)
        content = self._reply(request, messages)
        if any(asked.get("source") == "ask_exit" for asked in content.get("payload", ())):
            raise KernelError("exit() ends the kernel", "take it out", messages)
        return Reply(messages, content if content["status"] == "error" else None)

    def evaluate(self, expression: str) -> Any:
        """Its value, which has to fit in JSON."""
        wanted = {"value": f"__import__('json').dumps({expression})"}
        request = self._client.execute("", silent=True, user_expressions=wanted)
        answer = self._reply(request, self._messages(request))["user_expressions"]["value"]
        if answer["status"] != "ok":
            cause = f"{answer['ename']}: {answer['evalue']}"
            raise KernelError(f"cutline's code failed in the kernel: {cause}", "")
        return json.loads(ast.literal_eval(answer["data"]["text/plain"]))

    def load(self, name: str) -> str:
        """Send it one of cutline's modules, after those that it imports. Returns an expression.

        Its annotations are not evaluated, since the kernel's Python may be too old for them.
        """
        file = PACKAGE.joinpath(*name.split(".")).with_suffix(".py")
        source, name = file.read_text("utf-8"), f"cutline.{name}"
        flags = "__import__('__future__').annotations.compiler_flag"
        code = f"compile({source!r}, {str(file)!r}, 'exec', {flags})"
        empty = f"__import__('types').ModuleType({name!r})"
        module = f"__import__('sys').modules.setdefault({name!r}, {empty})"
        named = f"{module}.__dict__.update(__file__={str(file)!r})"
        self.evaluate(f"{named} or exec({code}, {module}.__dict__)")
        return f"__import__('sys').modules[{name!r}]"

    def _messages(self, request: str) -> list[KernelMessage]:
        messages: list[KernelMessage] = []
        try:
            self._collect(request, messages, self.seconds)
        except TimedOut:
            if sys.platform != "win32":  # its traceback says where it was
                self._process.send_signal(signal.SIGINT)
                with suppress(KernelError):
                    self._collect(request, messages, _SECONDS_TO_STOP)
            raise
        finally:  # in place, since an error holds this list too
            messages[:] = without_machine(messages, self._root)
        return messages

    def _collect(self, request: str, messages: list[KernelMessage], seconds: float) -> None:
        deadline, size = clock_of(self._process.pid) + seconds, 0
        while clock_of(self._process.pid) < deadline:
            try:
                message = self._client.get_iopub_msg(timeout=_LOOK_EVERY)
            except Empty:
                self._check_alive(messages)
                continue
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request or kind == "execute_input":
                continue
            if kind == "status":
                if content["execution_state"] == "idle":
                    return
            elif (size := size + _size(content)) > MOST_OUTPUT:
                raise KernelError(
                    f"it gave more than {MOST_OUTPUT // 10**6} MB of output",
                    "look for an endless loop, or show less",
                )
            else:
                messages.append(message)
        raise TimedOut(
            f"stopped after {seconds:g} seconds",
            "look for an endless loop, or give the cell longer with `#| timeout: SECONDS`",
            messages,
        )

    def _reply(self, request: str, messages: list[KernelMessage]) -> dict[str, Any]:
        while True:
            try:
                reply = self._client.get_shell_msg(timeout=_LOOK_EVERY)
            except Empty:
                self._check_alive(messages)
                continue
            if reply["parent_header"].get("msg_id") == request:
                content: dict[str, Any] = reply["content"]
                return content

    def _check_alive(self, messages: list[KernelMessage]) -> None:
        if (status := self._process.poll()) is not None:
            raise KernelError(
                f"the kernel died ({cause_of_death(status)})",
                "look for a crashing library or too much data",
                messages,
            )


def _size(content: dict[str, Any]) -> int:
    texts = [content.get("text"), *content.get("data", {}).values()]
    return sum(len(text) for text in texts if isinstance(text, str))


def own_kernel() -> KernelSpec:
    """That of the running Python."""
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    return KernelSpec(argv=command, language="python")


@contextmanager
def open_session(kernel: KernelSpec, folder: Path, root: Path, seconds: float) -> Iterator[Session]:
    """A kernel at work in `folder`. It stays in this process's group, and is killed with it.

    Paths in its warnings and tracebacks start at `root`.
    """
    with ExitStack() as stack:
        log = stack.enter_context(tempfile.TemporaryFile())
        # Removed once the sockets are joined, so that a kill leaves no files.
        with tempfile.TemporaryDirectory(prefix="cutline-") as private:
            manager = _Manager(kernel, Path(private))
            manager.write_connection_file()
            process = stack.enter_context(_launch(manager, folder, log))
            stack.callback(process.kill)
            client = manager.blocking_client()
            client.start_channels(stdin=False, hb=False, control=False)
            stack.callback(client.stop_channels)
            _wait_until_ready(client, process, log)
        yield Session(process, client, root, seconds)


class _Manager(KernelManager):
    """Only for the connection and the command: it would start the kernel in a group of its own."""

    def __init__(self, kernel: KernelSpec, private: Path) -> None:
        super().__init__(connection_file=str(private / "kernel.json"))
        self._kernel = kernel
        if sys.platform != "win32":  # other users cannot reach these, and no port can be taken
            self.transport, self.ip = "ipc", str(private / "k")

    @property
    def kernel_spec(self) -> KernelSpec:
        return self._kernel


def _launch(manager: _Manager, folder: Path, log: IO[bytes]) -> subprocess.Popen[bytes]:
    command = manager.format_kernel_cmd()
    if any("ipykernel" in word for word in command):
        command.append("--HistoryManager.enabled=False")
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    environment.setdefault("PYTHONHASHSEED", "0")  # a set of words has one order in every build
    for name, value in manager.kernel_spec.env.items():
        environment[name] = Template(value).safe_substitute(os.environ)
    try:
        return subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    except OSError as error:
        raise _not_started(f"{error.strerror}: {command[0]}") from None


def _wait_until_ready(
    client: BlockingKernelClient, process: subprocess.Popen[bytes], log: IO[bytes]
) -> None:
    """Until something has been published, since what comes before the subscription is lost."""
    deadline = clock_of(process.pid) + _SECONDS_TO_START
    while process.poll() is None and clock_of(process.pid) < deadline:
        client.kernel_info()
        with suppress(Empty):
            client.get_shell_msg(timeout=5 * _LOOK_EVERY)
            client.get_iopub_msg(timeout=_LOOK_EVERY)
            return
    log.seek(0)
    lines = log.read().decode(errors="replace").strip().splitlines()
    raise _not_started(lines[-1] if lines else "it does not answer")


def _not_started(cause: str) -> KernelError:
    hint = "`jupyter kernelspec list` shows the kernels; its environment needs ipykernel"
    return KernelError(f"the kernel did not start: {cause}", hint)
