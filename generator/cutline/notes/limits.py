"""What a note may not exceed. Each is far above real use; `docs/notes.md` lists them."""

NOTE_BYTES = 5_000_000
NESTING = 40  # quotes and blocks inside each other; a list and its item count as two
INCLUDES = 200  # files that one note includes, with those that they include
PROBLEMS = 1_000  # listed for one note; the rest are counted
HIGHLIGHTED_CHARACTERS = 50_000  # a longer code block is shown without colours


YAML_CHARACTERS = 100_000
YAML_DEPTH = 20
YAML_EXPANDED = 1_000_000  # characters, with every alias written out
