"""A cell's options, from every place where Quarto, knitr, Jupyter Book and mystmd take them."""

import re
from collections.abc import Mapping
from typing import Any

from cutline.notes.cells.model import Cell
from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import as_text, load_entries, table

_STRING = r"""'[^']*+'|"(?:[^"\\]|\\.)*+\""""
_CALL = rf"""\((?:{_STRING}|\([^()]*+\)|[^()])*+\)"""
_KNITR_OPTION = re.compile(rf"([\w.-]+)(?:\s*=\s*({_STRING}|(?:{_CALL}|[^,])*+))?")
_KNITR_DEFAULTS = re.compile(r"^[^#\n]*opts_chunk\$set\(((?:[^()]|\([^()]*\))*+)\)", re.MULTILINE)
_OPTION_LINES = re.compile(r"(%%.*\n)?\n*+((?:(?:#|//|%%|--) ?\|(?: .*|[a-z].*)?\n)++)")
_OPTION_SIGN = re.compile(r"^(?:#|//|%%|--) ?\| ?", re.MULTILINE)
#: Tags, as the options that mean the same.
_TAGS = {
    "remove-cell": ("include", "false"),
    "remove-input": ("echo", "false"),
    "remove-output": ("output", "false"),
    "remove-stdout": ("stdout", "false"),
    "remove-stderr": ("stderr", "false"),
    "hide-cell": ("cell-fold", "true"),
    "hide-output": ("output-fold", "true"),
    "hide-input": ("code-fold", "true"),
    "hide-code": ("echo", "false"),
    "hide-warnings": ("stderr", "false"),
    "show-code": ("echo", "true"),
    "show-output": ("output", "true"),
    "skip-execution": ("eval", "false"),
    "raises-exception": ("error", "true"),
}
#: Quarto removes what Jupyter Book only folds.
_QUARTO_TAGS = _TAGS | {"hide-cell": ("include", "false"), "hide-output": ("output", "false")}
#: Quarto takes these from a cell's metadata, and from the top of the front matter.
_SWITCHES = ("echo", "eval", "output", "include", "warning", "message", "error", "code-fold")
#: The formats in which Quarto hides code and warnings unless it is told not to.
_WITHOUT_CODE = re.compile(r"revealjs|beamer|pptx|s5|dzslides|slidy|slideous|dashboard")
#: MyST's cells name a highlighter and notebooks a kernel, so a language has several names.
_KERNELS = {
    **dict.fromkeys(("ipython", "ipython2", "ipython3", "python3", "py", "py3"), "python"),
    "ir": "r",
    "ojs": "javascript",
}


def read_cell(
    language: str, body: str, line: int, body_line: int, given: Mapping[str, Any], context: Context
) -> Cell:
    """The cell's own `#|` lines win over the options `given`, its note's, and its folder's."""
    if "cell options" not in context.memory:
        context.memory["cell options"] = _usual(context)
    usual: dict[str, Any] = context.memory["cell options"]
    own, option_lines = {**_of_myst(given), **given}, ""
    if match := _OPTION_LINES.match(body):
        written = _OPTION_SIGN.sub("", match[2])
        if re.match(r"\s*[\w.-]+ *=", written):
            own |= knitr_options(written.replace("\n", ","))
        else:  # nbdev's `#| hide` is no YAML
            own |= yaml_options(re.sub("(?m)^hide$", "include: false", written), body_line, context)
        if not match[1]:  # a cell magic has to stay the first line
            option_lines, body = match[0], body[match.end() :]
    written_tags = f"{given.get('tags') or ''} {own.get('tags') or ''}"
    tags = re.findall(r"[\w-]+", written_tags.lower().replace("_", "-"))
    meanings = _QUARTO_TAGS if "quarto" in context.options.tools else _TAGS
    options = usual | _by_our_names(own) | dict(meanings[tag] for tag in tags if tag in meanings)
    for defaults in _KNITR_DEFAULTS.findall(body) if "opts_chunk" in body else ():
        usual |= _by_our_names(knitr_options(defaults))
    language = _KERNELS.get(language.lower(), language.lower())
    source_line = body_line + option_lines.count("\n")
    return Cell(language, body, line, source_line, options | {"tags": tags}, option_lines)


def of_metadata(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """The options that a notebook's cell, or jupytext's form of one, has in its metadata."""
    jupyter = table(metadata, "jupyter")
    implied = {
        ("code-fold", "true"): metadata.get("cellView") == "form" or jupyter.get("source_hidden"),
        ("output-fold", "true"): jupyter.get("outputs_hidden"),
        ("echo", "false"): metadata.get("hide_input"),
        ("output", "false"): metadata.get("hide_output"),
        ("eval", "false"): table(metadata, "run_control").get("frozen"),
    }
    return {
        **dict(option for option, is_set in implied.items() if is_set is True),
        **{name: str(metadata[name]) for name in _SWITCHES if name in metadata},
        **{name: table(metadata, name) for name in ("nbgrader", "mystnb", "render")},
    }


def format_of(context: Context) -> str:
    """The format of Quarto's that the note's page is in: HTML, if that is among its formats."""
    named = context.meta.get("format") or context.options.defaults.meta.get("format") or "html"
    names = list(named) if isinstance(named, dict | list) else [named]
    return "html" if "html" in names else str(names[0])


def metadata_levels(context: Context) -> list[Mapping[str, Any]]:
    """Quarto's metadata of the note, the weakest first."""
    name, folder = format_of(context), context.options.defaults.meta
    return [
        table(folder, "format", name) or folder,
        context.meta,
        table(context.meta, "format", name),
    ]


def _usual(context: Context) -> dict[str, Any]:
    meta, levels = context.meta, metadata_levels(context)
    options: dict[str, Any] = {}
    if "format" not in meta:
        options, levels = _by_our_names(context.options.defaults.cell_options), levels[1:]
    elif _WITHOUT_CODE.search(format_of(context)):
        options = {"echo": "false", "stderr": "false"}
    if "server" in meta:
        options["echo"] = "false"
    for level in levels:
        for key, value in level.items():  # `echo` and `execute: echo` are one, and the later wins
            if key == "execute" and isinstance(value, dict):
                options |= _by_our_names({name: str(one) for name, one in value.items()})
            elif key in _SWITCHES or (key == "execute" and str(value).lower() == "false"):
                options |= _by_our_names({"enabled" if key == "execute" else key: str(value)})
    for level in metadata_levels(context):
        chunk = table(level, "knitr", "opts_chunk")
        options |= _by_our_names({name: str(value) for name, value in chunk.items()})
    return options | _of_myst(meta)


def _of_myst(meta: Mapping[str, Any]) -> dict[str, str]:
    """From front matter, or from a cell's metadata."""
    given = {**table(meta, "settings"), **table(meta, "render"), **table(meta, "mystnb")}
    said = {name: str(value).lower() for name, value in given.items()}
    options = {}
    for name, ours in (("remove_code_source", "echo"), ("remove_code_outputs", "output")):
        if name in said:
            options[ours] = str(said[name] != "true")
    for stream in ("stdout", "stderr"):
        if value := said.get(f"output_{stream}") or said.get(f"{stream}_output"):
            options[stream] = str(not value.startswith("remove"))
    skips = (meta.get("skip_execution"), table(meta, "execute").get("skip"))
    if True in skips or said.get("execution_mode") in ("off", "false"):
        options["enabled"] = "false"
    return options


def _by_our_names(given: Mapping[str, Any]) -> dict[str, Any]:
    options = {name.replace(".", "-"): value for name, value in given.items()}
    said = {name: str(value).lower() for name, value in options.items()}
    if "warning" in options:
        options.setdefault("stderr", options["warning"])
    if said.get("message") in ("false", "f"):
        options["stderr"] = "false"
    if "results" in said:
        options["stdout"] = options["result"] = str(said["results"] not in ("hide", "false", "f"))
    if said.get("fig-show") == "hide" or said.get("fig-keep") == "none":
        options["plots"] = "false"
    return options


def yaml_options(source: str, line: int, context: Context) -> dict[str, Any]:
    """Options that cannot be read may be those that hide the cell."""
    entries = load_entries(source, ("caption", "alt"), last_wins=True)
    for fault in entries.faults:
        message = f"these options cannot be read: {fault.message.text}"
        context.builder.report(line + fault.line, message, fault.message.hint, "warning")
    values: dict[str, Any] = dict(as_text(entries.values))
    if entries.faults:
        values |= dict(re.findall(r"(?m)^ *([\w-]+): *(false|\[[\w\s,'\"-]*\]) *$", source))
    return values


def knitr_options(header: str) -> dict[str, str]:
    """`{r name, echo=FALSE}`"""
    options: dict[str, str] = {}
    for match in _KNITR_OPTION.finditer(header):
        if (value := match[2]) is None:
            options.setdefault("label", match[1])
        elif value.startswith(('"', "'")):
            options[match[1]] = re.sub(r"\\([\\\"])", r"\1", value[1:-1])
        else:
            options[match[1]] = value.strip()
    return options
