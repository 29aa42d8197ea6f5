"""Parsing notes, each from the cache, in a worker or on the spot."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import of_bytes, of_path
from cutline.jobs.scheduler import Scheduler
from cutline.jobs.workers import core_count
from cutline.notes.model import Note
from cutline.notes.options import Options
from cutline.paths import to_disk

# Starting a worker costs about as much as reading this much Markdown.
_WORTH_WORKERS = 400_000
_BATCH = 25
_BATCH_BYTES = 1_000_000  # so that workers share a few large notebooks too


class NoteFile(NamedTuple):
    data: bytes
    file: str
    lang: str | None
    options: Options


def read_batch(note_files: Sequence[NoteFile]) -> list[Note]:
    from cutline.notes.reader import read_note

    return [read_note(*note_file) for note_file in note_files]


def read_notes(note_files: Sequence[NoteFile], scheduler: Scheduler) -> list[tuple[Note, str]]:
    """Each note, with a digest of all that it was made from."""
    distinct = {id(one.options): one.options for one in note_files}
    spelt = {identity: of_bytes(repr(options)) for identity, options in distinct.items()}
    keys = [
        Cache.key("note", m.data, m.file, m.lang or "", spelt[id(m.options)]) for m in note_files
    ]
    missing = [
        i
        for i, key in enumerate(keys)
        if not _is_fresh(scheduler.cache.get(key), note_files[i].options)
    ]
    groups = _groups(missing, note_files)
    batches = [[note_files[i] for i in group] for group in groups]
    results: list[Callable[[], list[Note]]]
    if core_count() > 1 and sum(len(note_files[i].data) for i in missing) > _WORTH_WORKERS:
        name = f"{__name__}:read_batch"
        results = [scheduler.workers.submit(name, batch).result for batch in batches]
    else:
        results = [partial(read_batch, batch) for batch in batches]
    done = 0
    for group, result in zip(groups, results, strict=True):
        for i, note in zip(group, result(), strict=True):
            scheduler.cache.put(keys[i], note)
        scheduler.progress("notes", done := done + len(group), len(missing))
    notes: list[Note] = [scheduler.cache.get(key) for key in keys]
    return [
        (note, of_bytes(key, repr(note.included)) if note.included else key)
        for note, key in zip(notes, keys, strict=True)
    ]


def _groups(indices: Sequence[int], note_files: Sequence[NoteFile]) -> list[list[int]]:
    groups: list[list[int]] = []
    size = 0
    for i in indices:
        if not groups or len(groups[-1]) == _BATCH or size > _BATCH_BYTES:
            groups.append([])
            size = 0
        groups[-1].append(i)
        size += len(note_files[i].data)
    return groups


def _is_fresh(note: Note | None, options: Options) -> bool:
    """What a note includes is known only once it is parsed, so its key cannot hold that."""
    if note is None:
        return False
    root = options.root
    return all(root and of_path(root / to_disk(i.file)) == i.digest for i in note.included)
