"""What went wrong on Windows, as far as it can be shown anywhere. `.ci/windows` shows the rest."""

import os
import socket
import sys
from types import SimpleNamespace

import click
import pytest

from cutline.cli import main
from cutline.commands.server import Server
from ipynb import notebook
from support import write


@pytest.fixture
def typed(tmp_path, monkeypatch, capsys):
    """Runs a command whose arguments no shell has expanded, where click believes in Windows."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["cutline", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        said = "".join(capsys.readouterr())
        assert ended.value.code == 0, said
        return said

    return run


def test_a_pattern_for_pages_is_not_expanded_and_is_hinted_in_double_quotes(tmp_path, typed):
    write(tmp_path, {"a.md": "# A", **dict.fromkeys(["b.ipynb", "w/c.ipynb"], notebook())})
    assert 'give --pages "*.ipynb"' in typed("check")
    for pattern in ("*.ipynb", "'*.ipynb'"):
        assert "3 notes" in typed("check", "--strict", "--pages", pattern)


def test_the_names_of_notes_are_expanded_and_a_title_is_not(tmp_path, typed, monkeypatch):
    write(tmp_path, {"b2.md": "# Two", "b1.md": "# One", "[a].md": "# Three", "a.md": "# Other"})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    typed("handout", "~/b*.md", "[a].md", "--title", "a* $HOME", "-o", "~/all.html")
    page = (tmp_path / "all.html").read_text("utf-8")
    assert "<title>a* $HOME</title>" in page
    assert page.index(">One<") < page.index(">Two<") < page.index(">Three<")
    assert ">Other<" not in page


def test_the_preview_does_not_look_up_the_computers_name(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyaddr", lambda _: "讲台".encode("gbk").decode())
    with Server(None, 0) as server:
        assert server.server_port == server.socket.getsockname()[1]
