"""Reading notes, each from the cache, in a worker or on the spot."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import core_count
from cutline.notes.model import Note

# Starting a worker costs about as much as reading this much Markdown.
_WORTH_WORKERS = 400_000
_BATCH = 25


class NoteFile(NamedTuple):
    data: bytes
    file: str
    lang: str | None


def read_batch(note_files: Sequence[NoteFile], macros: Mapping[str, str]) -> list[Note]:
    from cutline.notes.reader import read_note

    return [read_note(data, file, lang=lang, macros=macros) for data, file, lang in note_files]


def read_notes(
    note_files: Sequence[NoteFile], macros: Mapping[str, str], scheduler: Scheduler
) -> list[tuple[Note, str]]:
    """Each note with its key in the cache."""
    shared = repr(macros)
    keys = [Cache.key("note", m.data, m.file, m.lang or "", shared) for m in note_files]
    missing = [i for i, key in enumerate(keys) if scheduler.cache.get(key) is None]
    groups = [missing[i : i + _BATCH] for i in range(0, len(missing), _BATCH)]
    batches = [[note_files[i] for i in group] for group in groups]
    results: list[Callable[[], list[Note]]]
    if core_count() > 1 and sum(len(note_files[i].data) for i in missing) > _WORTH_WORKERS:
        name = f"{__name__}:read_batch"
        results = [scheduler.workers.submit(name, batch, macros).result for batch in batches]
    else:
        results = [partial(read_batch, batch, macros) for batch in batches]
    done = 0
    for group, result in zip(groups, results, strict=True):
        for i, note in zip(group, result(), strict=True):
            scheduler.cache.put(keys[i], note)
        scheduler.progress("notes", done := done + len(group), len(missing))
    return [(scheduler.cache.get(key), key) for key in keys]
