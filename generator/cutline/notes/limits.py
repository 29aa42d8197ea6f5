"""What a note may not exceed. Each is far above real use; `docs/notes.md` lists them."""

NOTE_BYTES = 5_000_000
NESTING = 40  # quotes and blocks inside each other; a list and its item count as two
PROBLEMS = 1_000  # listed for one note; the rest are counted
HIGHLIGHTED_CHARACTERS = 50_000  # a longer code block is shown without colours

FORMULA_CHARACTERS = 20_000
FORMULA_DEPTH = 50
FORMULA_EXPANSION = 20_000  # tokens that macros may add to one formula
NOTE_EXPANSION = 1_000_000  # and to all the formulas of a note

YAML_CHARACTERS = 100_000
YAML_DEPTH = 20
YAML_EXPANDED = 1_000_000  # characters, with every alias written out
