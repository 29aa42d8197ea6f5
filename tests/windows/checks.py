"""cutline's commands on Windows, typed into cmd.exe. `.ci/windows` runs this under Wine.

Its arguments name the checks to run; with none, all are run.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import psutil
from selectolax.lexbor import LexborHTMLParser

from cutline.figures.store import Unpacked

NAME = "概率 notes"
PATIENCE = 600  # seconds
WIDGET = """\
import matplotlib.pyplot as plt
from ipywidgets import interact

@interact(n=(1, 5))
def square(n=3):
    print(f"{n} 的平方是 {n * n}")
    plt.plot([0, n], [0, n * n])
    plt.show()
"""
STRAY_CHILD = """\
import subprocess, sys, time
code = "import os, time; open('child.pid', 'w').write(str(os.getpid())); time.sleep(3000)"
subprocess.Popen([sys.executable, "-c", code])
while not (os.path.exists("child.pid") and os.path.getsize("child.pid")):
    time.sleep(0.1)
"""


def run(command, folder, status=0):
    done = subprocess.run(
        command, shell=True, cwd=folder, input=b"", capture_output=True, timeout=PATIENCE
    )
    said = (done.stdout + done.stderr).decode().replace("\r\n", "\n")
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{said}"
    assert "Traceback" not in said, said
    return said


@contextmanager
def running(folder, *arguments):
    """It ends as in the Task Manager: cutline's own process is killed, and no other."""
    command = [sys.executable, "-m", "cutline", *arguments]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, **streams) as process:
        try:
            yield process
        finally:
            family = psutil.Process(process.pid).children(recursive=True)
            process.kill()
        until(lambda: not any(psutil.pid_exists(each.pid) for each in family), 60)


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)


def write(file, text):
    """With CRLF, as Notepad would."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def notebook(*sources):
    empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**empty, "source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def page(file):
    return LexborHTMLParser(file.read_text("utf-8"))


def states_of(figure):
    """The markup of a widget's states: the first is in the page, and the others are packed."""
    packed = figure.css_first('[data-part="markup"]').text()
    count = sum(int(block.partition(",")[0]) for block in packed.split())
    others = Unpacked(packed)
    return [figure.css_first(".panels").html, *(others[i] for i in range(1, count))]


def files_in(site):
    files = (path for path in site.rglob("*") if path.is_file() and ".cutline" not in path.parts)
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def check_new_and_build(folder):
    assert f'cutline serve "{NAME}"' in run(f'cutline new "{NAME}"', folder)
    project, site = folder / NAME, folder / NAME / "site"
    write(project / "content/第 一 章/数据.csv", "label,score\n1,0.9\n0,0.8\n1,0.7\n0,0.1\n")
    figure = "```figure roc\nid: r\ndata: 数据.csv\n```\n"
    write(
        project / "content/第 一 章/曲线.md", f"# 曲线\n\n{figure}\n[首页](..\\index.md#density)\n"
    )
    run(f'cutline build "{NAME}" --strict', folder)

    home, chapter = page(site / "index.html"), page(site / "第 一 章/曲线.html")
    assert home.css_first(".brand").text() == NAME
    median = home.css_first('figure output[name="median"]').attributes["data-value"]
    assert abs(float(median) - 0.693147) < 1e-6  # ln 2
    # The positive has the higher score in three of the four pairs.
    assert chapter.css_first('output[name="auc"]').attributes["data-value"] == "0.75"
    assert chapter.css_first('article a[href="../index.html#density"]')
    assert len(states_of(page(site / "several-waits.html").css_first("figure[data-cutline]"))) > 1
    for name, data in files_in(site).items():
        assert folder.name.encode() not in data, f"{name} has a path of this machine"

    assert "wrote 0 files" in run("cutline build --strict", project)
    write(project / "content/第 一 章/数据.csv", "label,score\n1,0.9\n0,0.2\n1,0.7\n0,0.1\n")
    run("cutline build --strict", project)
    auc = page(site / "第 一 章/曲线.html").css_first('output[name="auc"]')
    assert float(auc.attributes["data-value"]) == 1
    (project / "content/第 一 章/曲线.md").unlink()
    run("cutline build", project)
    assert not (site / "第 一 章/曲线.html").exists()


def check_patterns(folder):
    for name in ("a.ipynb", "b.ipynb", "周 二/c.ipynb"):
        write(folder / name, notebook("1"))
    for name in ("一", "二"):
        write(folder / f"{name}.md", f"# 第{name}讲\n")
    hinted = re.search(r"give (--pages \S+),", run("cutline check", folder))[1]
    run(f"cutline build {hinted} --strict", folder)
    assert {"a.html", "b.html", "周 二/c.html"} <= files_in(folder / "site").keys()
    run('cutline handout *.md --title "a*" -o all.html', folder)
    handout = page(folder / "all.html")
    assert handout.css_first("title").text() == "a*"
    assert all(title in handout.body.text() for title in ("第一讲", "第二讲"))


def check_serve(folder):
    write(folder / "周 二/笔记.md", "# Before\n")
    with running(folder, "serve", "--port", "0") as server:
        url = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline().decode())

        def get(path):
            with build_opener(ProxyHandler({})).open(url[0] + quote(path)) as answer:
                return answer.headers.get_content_type(), LexborHTMLParser(answer.read().decode())

        kind, note = get("周 二/笔记.html")
        assert (kind, note.css_first("h1").text()) == ("text/html", "Before")
        script = note.css_first("script[src]").attributes["src"].partition("?")[0]
        assert get(script.removeprefix("../"))[0] == "text/javascript"
        write(folder / "周 二/笔记.md", "# 之后\n\n```figure roc\n```\n")
        until(lambda: get("周 二/笔记.html")[1].css_first('output[name="auc"]'))
        assert "choose another" in run(f"cutline serve --port {url[1]}", folder, status=2)


def check_deploy(folder):
    project, remote = folder / "讲 义", folder / "远 程.git"
    write(project / "index.md", "# 首页\n\n$x^2$\n")
    write(project / "周 二/旧.md", "# 旧\n")
    os.environ.update(GIT_AUTHOR_NAME="A", GIT_AUTHOR_EMAIL="a@example.org")
    os.environ.update(GIT_COMMITTER_NAME="A", GIT_COMMITTER_EMAIL="a@example.org")
    run(f'git init --quiet --bare "{remote}"', folder)
    run(f'git init --quiet && git remote add origin "{remote}"', project)
    run("git config core.autocrlf true", project)  # as Git for Windows has it
    assert "pushed" in run("cutline deploy", project)
    (project / "周 二/旧.md").rename(project / "周 二/新.md")
    assert "pushed" in run("cutline deploy", project)
    assert "up to date" in run("cutline deploy", project)

    run(f'git clone --quiet -c core.autocrlf=false --branch gh-pages "{remote}" copy', folder)
    run("cutline build", project)
    copied = {k: v for k, v in files_in(folder / "copy").items() if not k.startswith(".git/")}
    assert "周 二/新.html" in copied
    assert copied == files_in(project / "site")


def check_handout_with_a_widget(folder):
    write(folder / "平 方.ipynb", notebook(WIDGET))
    run('cutline handout "平 方.ipynb" --execute -o "讲 义.html"', folder)
    states = states_of(page(folder / "讲 义.html").css_first("figure[data-cutline]"))
    squares = [re.search(r"(\d+) 的平方是 (\d+)", state).groups() for state in states]
    assert squares[0] == ("3", "9")
    assert sorted(squares) == [("1", "1"), ("2", "4"), ("3", "9"), ("4", "16"), ("5", "25")]
    assert all("<svg" in state for state in states)


def check_failures(folder):
    write(folder / "图/坏.py", "def draw(fig):\n    open('没有.csv')\n")
    write(folder / "a.md", "# A\n\n```figure 图/坏.py\n```\n")
    said = run("cutline build --keep-going", folder, status=1)
    assert "a.md:3: error: figure 图/坏.py: 图/坏.py:2: FileNotFoundError" in said, said
    assert folder.parent.name not in (folder / "site/a.html").read_text("utf-8")

    write(folder / "a.md", "# B\n")
    with (folder / "site/a.html").open():  # on Windows, a file that is open cannot be replaced
        said = run("cutline build", folder, status=1)
    assert "a.html" in said and "close the file" in said, said
    run("cutline build", folder)
    assert page(folder / "site/a.html").css_first("h1").text() == "B"


def check_no_process_outlives_a_build(folder):
    def child_is_gone():
        return not psutil.pid_exists(int(sign.read_text()))

    sign, start = folder / "child.pid", f"import os\n{STRAY_CHILD}"
    write(folder / "a.ipynb", notebook(start))
    run("cutline handout a.ipynb --execute -o a.html", folder)
    until(child_is_gone, 60)

    sign.unlink()
    write(folder / "a.ipynb", notebook(start, "#| timeout: 1\nwhile True: pass"))
    assert "stopped after 1" in run("cutline handout a.ipynb --execute -o a.html", folder, status=1)
    until(child_is_gone, 60)

    sign.unlink()
    write(folder / "a.ipynb", notebook(start, "time.sleep(3000)"))
    with running(folder, "handout", "a.ipynb", "--execute", "-o", "a.html"):
        until(lambda: sign.exists() and sign.read_text())
        assert not child_is_gone()
    until(child_is_gone, 60)


def main():
    assert sys.platform == "win32"
    sys.stdout.reconfigure(encoding="utf-8")
    failed = 0
    for name in sys.argv[1:] or [name for name in globals() if name.startswith("check_")]:
        with tempfile.TemporaryDirectory(prefix="我的 课程 ", ignore_cleanup_errors=True) as top:
            os.environ["CUTLINE_CACHE_DIR"] = str(Path(top, "缓 存"))
            (folder := Path(top, "秋季 term")).mkdir()
            try:
                globals()[name](folder)
                print("passed", name)
            except Exception:
                failed += 1
                print("FAILED", name, traceback.format_exc(), sep="\n")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
