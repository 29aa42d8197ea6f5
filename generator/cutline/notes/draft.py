from cutline.notes.builder import NoteBuilder

Draft = NoteBuilder
