"""The text and the MathML that a PDF carries for a formula."""

from xml.etree import ElementTree

from cutline.outputs.tagging.formulas import Formulas
from parsed import filled, read

TEXTS = {
    r"\hat\beta = \bar x + \overline{AB}": "hat(β) = bar(x) + bar(A B)",
    r"-x_i^2 - 1{,}000": "−x_i^2 − 1,000",
    r"\log\frac{p}{q}": "log(p/q)",
    r"\frac{(a+b)^2}{w^\top \Sigma w}": "(a + b)^2/(w^⊤ Σ w)",
    r"\frac{a}{b+c} \text{.}": "a/(b + c).",
    r"\begin{pmatrix}1&-2\\3&4\end{pmatrix}": "(1, −2; 3, 4)",
    r"\begin{align}a&=b\label{e}\\&<c\end{align}": "a = b (1); < c (2)",
    r"\cancel{x} + \prescript{a}{b}{X}": "cancel(x) + {}_b^a X",
    r"6 \cdot 7 = \phantom{42}": "6 ⋅ 7 =",
}


def formula(source):
    return Formulas(filled(read(source))).read("0")


def test_the_text_tells_apart_what_the_eye_does():
    assert {tex: formula(f"$${tex}$$").text for tex in TEXTS} == TEXTS


def test_the_mathml_is_xml_with_only_what_is_shown():
    by_hand = "<math><mfrac><mi>a</mi></mfrac><annotation>42</annotation></math>"
    for source in (r"$$a \phantom{42}$$", by_hand):
        assert "".join(ElementTree.fromstring(formula(source).mathml).itertext()) == "a"
