"""Small notebooks with widgets, for comparison with a plain kernel.

`---` parts the cells. The function that widgets call is named `f`, and the controls are held by
variables of their own names. `moves` are states to go to, each straight from the start.
"""

from typing import NamedTuple

START = """import os, random, tempfile, numpy as np, ipywidgets as w
from IPython.display import clear_output
random.seed(0); np.random.seed(0)
k, m = w.IntSlider(2, 0, 4), w.IntSlider(1, 0, 2)
out, label = w.Output(), w.Label()"""
ONE, TWO = [{"k": 0}, {"k": 3}], [{"k": 0, "m": 0}, {"k": 4, "m": 2}]


class Case(NamedTuple):
    text: str
    moves: list[dict] = ONE
    #: Where it is alive. Elsewhere it stays at its start.
    alive: str = "always"  # or "with fork", or "never"

    @property
    def cells(self):
        return [START, *(cell.strip() for cell in self.text.split("\n---\n"))]


def interact(before, body, after="pass", moves=ONE, alive="always"):
    names = ["k", "m"] if moves is TWO else ["k"]
    given = ", ".join(f"{name}={name}" for name in names)
    function = f"def f({', '.join(names)}):\n" + "".join(f"    {x}\n" for x in body.split("\n"))
    return Case(f"{before}\n---\n{function}w.interact(f, {given});\n---\n{after}", moves, alive)


CASES = {
    "numpy's seed": interact(
        "np.random.seed(42)",
        "global sample\nsample = np.random.normal(100, 15, 5 * k + 5)\nprint(sample.mean())",
        "print(sample.mean(), np.random.rand())",
    ),
    "Python's seed": interact("random.seed(7)", "print(k, random.random())", "random.random()"),
    "no seed": interact("pass", "print(np.random.rand(k), random.random())", "np.random.rand()"),
    "a seed in the function": interact(
        "pass", "np.random.seed(k)\nprint(np.random.rand())", "np.random.rand()"
    ),
    "default_rng": interact(
        "rng = np.random.default_rng(1); rng.random()",
        "print(rng.random(k + m))",
        "rng.random()",
        TWO,
    ),
    "Random": interact("rng = random.Random(1)", "print(k, rng.gauss(0, 1))", "rng.random()"),
    "RandomState": interact("rng = np.random.RandomState(3)", "print(rng.randn(k))", "rng.randn()"),
    "draws after the first call": Case(
        "def f(k): print(k, random.random())\n"
        "random.random(); w.interact(f, k=k); print(random.random())\n---\nrandom.random()"
    ),
    "an array changed in place": interact(
        "data = np.zeros(3)", "y = data\ny += k + m\nprint(y.mean())", "data", TWO, "with fork"
    ),
    "a list that grows": interact("tried = []", "tried.append(k)\nprint(k)", "tried"),
    "a change in one state": interact(
        "data = [3, 1, 2]", "if k == 1: data.sort()\nprint(k, data)", "data", ONE, "with fork"
    ),
    "the greatest so far": interact(
        "best = 0", "global best\nbest = max(best, k)\nprint(best)", "best", ONE, "with fork"
    ),
    "a generator": interact(
        "numbers = (n for n in range(99))",
        "print(k, next(numbers))",
        "next(numbers)",
        ONE,
        "with fork",
    ),
    "what a library keeps": interact(
        "os.environ['CALLS'] = ''",
        "os.environ['CALLS'] += str(k)\nprint(os.environ['CALLS'])",
        "os.environ['CALLS']",
        ONE,
        "with fork",
    ),
    "a global that is set again later": interact("a = 2", "print(a * k)", "a = 100\ndel f"),
    "an error": interact("pass", "print('so far')\nprint(12 // k)"),
    "states that show nothing": interact("pass", "if k + m > 1: print(k, m)", moves=TWO),
    "a file written": interact(
        "pass",
        "with open('k.txt', 'w') as file: file.write(str(k))\nprint(k)",
        "open('k.txt').read()",
        alive="never",
    ),
    "a temporary file": interact("pass", "print(tempfile.TemporaryFile().write(b'x' * k))"),
    "a file that a later cell writes again": interact(
        "_ = open('n.txt', 'w').write('5')",
        "print(k * int(open('n.txt').read()))",
        "_ = open('n.txt', 'w').write('7')",
    ),
    "a label": Case(
        "def f(change): label.value = str(k.value * (4 - k.value))\n"
        "k.value = 0; k.observe(f, 'value'); f(None)\nw.VBox([k, label])",
        [{"k": 1}, {"k": 2}, {"k": 4}],
    ),
    "a label that few states set": Case(
        "def f(change):\n    if k.value % 2: label.value = f'{change.old} to {change.new}'\n"
        "k.observe(f, 'value'); display(k, label)"
    ),
    "noise before the output": Case(
        "def f(change):\n    x = random.random()\n"
        "    with out: clear_output(); print(k.value, x)\n"
        "f(None); k.observe(f, 'value'); display(k, out)\n---\nrandom.random()"
    ),
    "an output that is never cleared": Case(
        "def f(change):\n    with out: print(k.value, m.value)\n"
        "for one in (k, m): one.observe(f, 'value')\nf(None); display(k, m, out)",
        TWO,
    ),
    "a control that matters after another": Case(
        "def f(change): label.value = str(m.value) if k.value != 2 else ''\n"
        "for one in (k, m): one.observe(f, 'value')\ndisplay(k, m, label)",
        TWO,
    ),
    "linked": Case(
        "w.link((k, 'value'), (twin := w.IntSlider(), 'value'))\n"
        "def f(n): print(n * n)\ndisplay(k, w.interactive_output(f, {'n': twin}))"
    ),
    "a range that another raises": Case(
        "k.observe(lambda change: setattr(m, 'max', change.new), 'value')\n"
        "def f(k, m): print(k, m)\nw.interact(f, k=k, m=m);",
        [{"k": 4, "m": 4}, {"k": 3, "m": 0}, {"k": 1}],
    ),
    "outputs in two cells": Case(
        "display(k)\n---\ndef f(k): print(k, random.random())\nw.interactive_output(f, {'k': k})\n"
        "---\nw.interactive_output(lambda k: print(-k), {'k': k})"
    ),
    "a later cell moves it": interact("pass", "print(k * k)", "k.value = 1"),
    "two thumbs": Case(
        "k = w.IntRangeSlider(value=[1, 3], min=0, max=4)\ndef f(k): print(k)\nw.interact(f, k=k);",
        [{"k": (0, 4)}, {"k": (2, 2)}, {"k": (3, 4)}],
    ),
    "written to by a later cell": Case(
        "out\n---\nwith out: print('late')\n---\nout.append_stdout('later')", [], "never"
    ),
}
# Without fork, each of these costs a new kernel, which runs all the cases before it again.
CASES = dict(sorted(CASES.items(), key=lambda item: item[1].alive != "with fork"))
