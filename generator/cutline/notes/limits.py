"""What a note may not exceed. Each is far above real use; `docs/notes.md` lists them."""

NOTE_BYTES = 5_000_000
NOTEBOOK_BYTES = 100_000_000  # with its stored outputs; its cells' text counts as a note
OUTPUT_LINES = 2_000  # of one printed output; those in the middle of a longer one are left out
NESTING = 40  # quotes and blocks inside each other; a list and its item count as two
INCLUDES = 200  # files that one note includes, with those that they include
PROBLEMS = 1_000  # listed for one note; the rest are counted
HIGHLIGHTED_CHARACTERS = 50_000  # a longer code block is shown without colours


YAML_CHARACTERS = 100_000
YAML_DEPTH = 20
YAML_EXPANDED = 1_000_000  # characters, with every alias written out
