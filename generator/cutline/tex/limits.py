"""What a formula may not exceed. Each is far above real use; `docs/math.md` lists them."""

FORMULA_CHARACTERS = 20_000
FORMULA_DEPTH = 50
FORMULA_EXPANSION = 20_000  # tokens that macros may add to one formula
NOTE_EXPANSION = 1_000_000  # and to all the formulas of a note
