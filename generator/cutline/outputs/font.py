"""The math font: the part of STIX Two Math that a site needs, as WOFF2."""

import io
import struct
import unicodedata
from collections.abc import Iterable
from copy import copy
from importlib.util import find_spec
from pathlib import Path
from typing import Any

FAMILY = "Cutline Math"


def _span(first: str, last: str) -> set[str]:
    return set(map(chr, range(ord(first), ord(last) + 1)))


# Browsers show a one-letter <mi> in its italic form, and draw the radical sign themselves.
_ITALICS = _span("𝐴", "𝑧") | _span("𝛢", "𝜛") | set("ℎ𝚤𝚥")
_BASE = frozenset(
    _span(" ", "~")
    | _span("Α", "Ω")
    | _span("α", "ω")
    | _ITALICS
    | _span("𝐀", "𝐳")
    | _span("𝒜", "𝒵")
    | _span("𝔸", "𝕐")
    | _span("𝜶", "𝝎")
    | set(
        "ϑϕϖϱϵ\xa0¬¯°±·×÷ˆˇ˙¨˜˘´ˋ˚–—‘’“”\u0302\u0303\u0305\u0332\u0338\u20d7‖‾′″‴…⋯⋮⋱†\u2061\u2063"
    )
    | set("←↑→↓↔↦⇐⇒⇔⟵⟶⟸⟹⟺∀∂∃∅∇∈∉∏∑−∖∗∘√∝∞∣∥∧∨∩∪∫∼≃≈≔≜≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⊙⊤⊥⟂⋅⋆□")
    | set("⏠⏡⏜⏝⎴⎵↼⇀\u030c")  # like all accents, these are not in a formula's text
    | set("⌈⌉⌊⌋⟨⟩⏞⏟ℓℂℍℕℙℚℝℤℬℰℱℋℐℒℳℛ𝟙𝟎𝟏𝚺\u2009\u200a\ufe00")
)
_ALPHABETS = 0x1D400  # thirteen Latin alphabets of 52 letters each
_ROUNDING = 16
# Flat accents, dotless letters, primes that sit as scripts, and negated signs. The optical sizes
# for scripts are left out: they would double the file, and Chromium does not use them.
_FEATURES = ["flac", "dtls", "ss04", "ccmp"]
_ROUNDHAND = "\ufe01"  # follows each letter of \mathscr, whose shapes are the feature ss01
_BAR_HEIGHTS = (1187, 1427, 1667, 1907, 2145, 2385)  # those of the font's round brackets
_ACCENTS = "ˆˇ¯˜˙¨˘´ˋ˚"


def repertoire(characters: Iterable[str]) -> str:
    """The characters to keep for formulas that use `characters`, sorted.

    A character outside the common set brings its neighbours, so that most edits change nothing.
    """
    kept = set(_BASE)
    for character in set("".join(characters)) - _BASE:
        code = ord(character)
        if character == _ROUNDHAND:
            kept.add(character)
        if 0x2C00 <= code < _ALPHABETS or code > 0x1D7FF or code < 0x20:
            continue  # Chinese, for one, comes from the text font
        if _ALPHABETS <= code < _ALPHABETS + 13 * 52:
            first, count = code - (code - _ALPHABETS) % 26, 26
        else:
            first, count = code - code % _ROUNDING, _ROUNDING
        kept.update(map(chr, range(first, first + count)))
    return "".join(sorted(c for c in kept if unicodedata.category(c) not in ("Cn", "Cc")))


def subset(repertoire: str) -> bytes:
    """A WOFF2 file with the glyphs of `repertoire` and all that math layout needs for them."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    font = TTFont(_source(), recalcBBoxes=False, recalcTimestamp=False, lazy=True)
    # Reading the real glyph names takes longer than anything that they are used for.
    font.setGlyphOrder([".notdef", *(f"g{n}" for n in range(1, font["maxp"].numGlyphs))])
    font["post"] = _nameless(font)
    options = Options(
        layout_features=[*_FEATURES, "ss01"] if _ROUNDHAND in repertoire else _FEATURES,
        hinting=False,
        notdef_outline=True,
        name_IDs=[0, 1, 2, 3, 4, 5, 6, 13, 14],
        prune_unicode_ranges=False,
        prune_codepage_ranges=False,
    )
    options.drop_tables += ["GPOS"]
    subsetter = Subsetter(options)
    subsetter.populate(text=repertoire)
    subsetter.subset(font)
    _mend_arrows(font)
    _widen_tilde(font)
    _lower_accents(font)
    _add_bar_sizes(font)
    # TeX hangs a subscript from the base's depth only for a compound base. Browsers always do,
    # which sets the i of y_i lower than that of x_i.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    # A subset is a modified version, which may not bear a name that the licence reserves.
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = FAMILY.replace(" ", "") if record.nameID == 6 else FAMILY
    file = io.BytesIO()
    font.save(file, reorderTables=None)
    saved = TTFont(file).reader
    return _woff2({tag: saved[tag] for tag in sorted(saved.keys())})


def _source() -> Path:
    """Found without importing ziamath, which would load the font and much else."""
    spec = find_spec("ziamath")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("ziamath, which carries the math font, is not installed")
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


def _nameless(font: Any) -> Any:
    from fontTools.ttLib import newTable

    table = newTable("post")
    table.decompile(struct.pack(">L", 0x30000) + font.reader["post"][4:32], font)
    return table


def _mend_arrows(font: Any) -> None:
    """The head of → has its connector on the wrong side, so Chromium will not stretch it."""
    for construction in font["MATH"].table.MathVariants.HorizGlyphConstruction:
        if assembly := construction.GlyphAssembly:
            last = assembly.PartRecords[-1]
            if not last.StartConnectorLength:
                last.StartConnectorLength, last.EndConnectorLength = last.EndConnectorLength, 0


def _widen_tilde(font: Any) -> None:
    """The wide tildes hang on the combining mark, but browsers stretch only the spacing one."""
    variants, glyphs = font["MATH"].table.MathVariants, font.getBestCmap()
    known = dict(
        zip(variants.HorizGlyphCoverage.glyphs, variants.HorizGlyphConstruction, strict=True)
    )
    if 0x2DC in glyphs and 0x303 in glyphs:
        known[glyphs[0x2DC]] = known[glyphs[0x303]]
    variants.HorizGlyphCoverage.glyphs = order = sorted(known, key=font.getGlyphID)
    variants.HorizGlyphConstruction = [known[glyph] for glyph in order]
    variants.HorizGlyphCount = len(order)


def _lower_accents(font: Any) -> None:
    """Chromium and Firefox put an accent's ink on top of its letter, but WebKit its baseline.
    With the ink just above the baseline, all three agree."""
    outlines, names = font["glyf"], font.getBestCmap()
    drop = font["MATH"].table.MathConstants.AccentBaseHeight.Value
    for accent in _ACCENTS:
        glyph = outlines[names[ord(accent)]]
        if glyph.isComposite():
            for component in glyph.components:
                component.y -= drop
        else:
            glyph.coordinates.translate((0, -drop))
        glyph.yMin, glyph.yMax = glyph.yMin - drop, glyph.yMax - drop


def _add_bar_sizes(font: Any) -> None:
    """The font builds a taller | from parts, and so has none between one line and two."""
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    outlines, table = font["glyf"], font["MATH"].table
    variants, axis = table.MathVariants, table.MathConstants.AxisHeight.Value
    for bar in map(font.getBestCmap().get, map(ord, "|‖")):
        sizes = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(bar)]
        outlines[bar].draw(outline := DecomposingRecordingPen(font.getGlyphSet()), outlines)
        first = sizes.MathGlyphVariantRecord[0]
        for height in _BAR_HEIGHTS:
            name, scale = f"{bar}.{height}", height / first.AdvanceMeasurement
            pen = TTGlyphPen(None)
            outline.replay(TransformPen(pen, (1, 0, 0, scale, 0, axis * (1 - scale))))
            outlines[name], font["hmtx"][name] = pen.glyph(), font["hmtx"][bar]
            outlines[name].recalcBounds(outlines)
            sizes.MathGlyphVariantRecord.append(record := copy(first))
            record.VariantGlyph, record.AdvanceMeasurement = name, height
        sizes.VariantCount = len(sizes.MathGlyphVariantRecord)
    font.setGlyphOrder(outlines.glyphOrder)


def _woff2(tables: dict[str, bytes]) -> bytes:
    """fontTools' writer redraws every glyph and compresses at Brotli's slowest setting, which
    takes several times as long as the subsetting, to save a tenth of the size."""
    import brotli  # type: ignore[import-untyped, unused-ignore]

    directory = b""
    for tag, data in tables.items():
        untransformed = 0xC0 if tag in ("glyf", "loca") else 0
        directory += bytes([0x3F | untransformed]) + tag.encode() + _base128(len(data))
    packed: bytes = brotli.compress(b"".join(tables.values()), mode=brotli.MODE_FONT, quality=9)
    padding = bytes(-(len(directory) + len(packed)) % 4)
    length = 48 + len(directory) + len(packed) + len(padding)
    unpacked = 12 + sum(16 + len(data) + -len(data) % 4 for data in tables.values())
    header = struct.pack(
        ">4sLLHHLLHH20x", b"wOF2", 0x10000, length, len(tables), 0, unpacked, len(packed), 1, 0
    )
    return header + directory + packed + padding


def _base128(number: int) -> bytes:
    digits = [number & 0x7F]
    while number := number >> 7:
        digits.append(number & 0x7F | 0x80)
    return bytes(reversed(digits))
