"""From Graphviz's DOT to SVG."""

import os
import re
from tempfile import TemporaryFile

from cutline.figures.diagrams.model import DiagramFault

_FONT = 'fontname="Helvetica,Arial,sans-serif" fontsize=12'
#: They go on the line of the opening brace, so that no line moves and the author's own win.
#: Without this `label`, a node that has none loses its name once another node is given one.
_DEFAULTS = f'graph [bgcolor=transparent {_FONT}] node [label="\\N" {_FONT}] edge [{_FONT}]; '
_HEAD = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|/\*.*?\*/|(?://|#)[^\n]*+|[^{"])*+\{', re.DOTALL)
_STDERR = 2


def svg_of(source: str) -> str | DiagramFault:
    """It takes over the process's standard error, where alone Graphviz says what is wrong."""
    import pygraphviz

    if head := _HEAD.match(source):
        source = head[0] + _DEFAULTS + source[head.end() :]
    with TemporaryFile() as errors:
        os.dup2(errors.fileno(), _STDERR)
        try:
            svg = pygraphviz.AGraph().from_string(source).draw(format="svg", prog="dot")
            return str(svg.decode(errors="replace"))
        except (ValueError, OSError):
            errors.seek(0)
            said = errors.read().decode(errors="replace")
    found = re.search("Error: (.*)", said)
    message = found[1] if found else "it has no graph, such as `digraph { a -> b }`"
    line = re.search(r" in line (\d+)", message)
    if not line:
        return DiagramFault(message)
    last = source.rstrip().count("\n")
    return DiagramFault(message.replace(line[0], ""), min(int(line[1]) - 1, last))
