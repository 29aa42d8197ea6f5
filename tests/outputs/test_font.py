import io
import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont

from cutline.outputs.font import repertoire, subset


@pytest.fixture(scope="module")
def base():
    return subset(repertoire(""))


def test_common_formulas_and_chinese_change_nothing():
    assert repertoire(["xyθ∑∈ℝ≤", "𝐰𝒩总体，"]) == repertoire("")


def test_a_rare_character_brings_its_neighbours():
    assert "𝔤" not in repertoire("")
    assert "𝔤" in repertoire("𝔤")
    assert repertoire("𝔤") == repertoire("𝔥𝔞")


def test_the_font_has_the_italics_that_browsers_substitute(base):
    assert set(map(ord, "𝑥𝐴ℎ𝜃𝜖𝜕𝛤√")) <= set(TTFont(io.BytesIO(base)).getBestCmap())


def test_the_font_is_small_and_can_stretch(base):
    font = TTFont(io.BytesIO(base))
    assert font.flavor == "woff2"
    assert len(base) < 80_000
    assert font.getBestCmap()[ord("(")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs


def test_the_roundhand_of_mathscr_is_kept_only_for_notes_that_use_it(base):
    def features(font):
        records = TTFont(io.BytesIO(font))["GSUB"].table.FeatureList.FeatureRecord
        return {record.FeatureTag for record in records}

    assert features(subset(repertoire("ℱ\ufe01"))) - features(base) == {"ss01"}


def test_the_font_is_renamed_and_keeps_its_notices(base):
    names = TTFont(io.BytesIO(base))["name"]
    assert names.getDebugName(1) == names.getDebugName(4) == "Cutline Math"
    assert "STIX Fonts Project Authors" in names.getDebugName(0)
    assert "Open Font License" in names.getDebugName(13)


def test_another_process_makes_the_same_bytes_without_importing_ziamath(base):
    code = """
import sys
from cutline.outputs.font import repertoire, subset
characters = repertoire("")
assert "fontTools" not in sys.modules
sys.stdout.buffer.write(subset(characters))
assert "ziamath" not in sys.modules
"""
    assert subprocess.check_output([sys.executable, "-c", code]) == base
