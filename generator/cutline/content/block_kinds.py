"""A project's kinds of block: the built-in ones, changed and added to by `[blocks]`."""

from dataclasses import replace

from cutline.content.project import SETTINGS_FILE, Project
from cutline.content.settings import BlockSetting
from cutline.notes.kinds import BUILT_IN, Kind, Kinds
from cutline.problems import Problem, suggest


def block_kinds(project: Project, problems: list[Problem]) -> Kinds:
    """A `counter` that names no numbered kind is added to `problems`."""
    settings = project.settings.blocks
    kinds = dict(BUILT_IN)
    kinds |= {name.lower(): _kind(name.lower(), setting) for name, setting in settings.items()}
    shared = {name.lower(): s.counter.lower() for name, s in settings.items() if s.counter}
    numbered = [name for name, kind in kinds.items() if kind.counter]
    for name, setting in settings.items():
        if not setting.counter or setting.numbered is False:
            continue
        if (other := setting.counter.lower()) not in numbered:
            message = f"'{name}' cannot share the counter of '{other}', which is no numbered kind"
            line = project.settings.lines.get(f"blocks.{name}", 1)
            hint = suggest(other, numbered, "numbered kinds")
            problems.append(Problem(project.file(SETTINGS_FILE), line, message, hint))
            continue
        chain = [name.lower()]
        while other not in chain and other in shared:
            chain.append(other)
            other = shared[other]
        # A kind that names itself counts alone; kinds that name each other count together.
        counter = (
            f"own {min(chain[chain.index(other) :])}" if other in chain else kinds[other].counter
        )
        kinds[name.lower()] = replace(kinds[name.lower()], counter=counter)
    return kinds


def _kind(name: str, setting: BlockSetting) -> Kind:
    """A new kind is a statement with a counter of its own, unless it is an answer."""
    if name in BUILT_IN:
        kind = BUILT_IN[name]
    elif setting.answer:
        kind = Kind(name, "fold")
    else:
        kind = Kind(name, "statement", counter=name)
    numbered = (
        bool(kind.counter or setting.counter) if setting.numbered is None else setting.numbered
    )
    return replace(
        kind,
        counter=(kind.counter or name) if numbered else "",
        is_answer=kind.is_answer or setting.answer,
        title=setting.name,
    )
