"""Completes a PDF that the browser printed from a page with `js/tagging.js`.

The browser carries one thing from a page into the structure tree: the label of a figure. So that
script makes a figure of whatever needs another tag, and puts the tag in its label.
"""

import re
from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf

from cutline import __version__
from cutline.outputs.tagging.artifacts import with_artifacts
from cutline.outputs.tagging.formulas import Formulas
from cutline.outputs.tagging.structure import ROLES, arrange
from cutline.outputs.tagging.tree import Content, Node, read_tree, write_tree

#: As `js/tagging/marks.js` writes it. The browser may cut off the end of a long one.
_MARK = re.compile("\ue000(\\w+) ?([^\ue001]*)\ue001?")


def completed(printed: bytes, formulas: Formulas) -> bytes:
    with pikepdf.open(BytesIO(printed)) as pdf:
        if "/StructTreeRoot" in pdf.Root:  # a policy can forbid the browser to write one
            _complete_structure(pdf, formulas)
        _clean_bookmarks(pdf.Root.get("/Outlines", Dictionary()))
        _describe(pdf)
        file = BytesIO()
        packed = pikepdf.ObjectStreamMode.generate
        pdf.save(file, min_version="1.7", object_stream_mode=packed)
    return file.getvalue()


def _complete_structure(pdf: Pdf, formulas: Formulas) -> None:
    root = pdf.Root.StructTreeRoot
    tops = read_tree(root).kids
    document = tops[0] if len(tops) == 1 and isinstance(tops[0], Node) else Node("Document", tops)
    _read_marks(pdf, document, formulas)
    arrange(document)
    _adopt_links(pdf, document)
    for page in pdf.pages:
        page.obj.Contents = pdf.make_stream(with_artifacts(page.obj))
        page.obj.Tabs = Name.S
    write_tree(pdf, document)
    root.RoleMap = Dictionary({f"/{tag}": Name(f"/{role}") for tag, role in ROLES.items()})


def _read_marks(pdf: Pdf, document: Node, formulas: Formulas) -> None:
    files: dict[str, Object] = {}  # by their MathML
    for node in document.walk():
        if not (mark := _MARK.fullmatch(str(node.entries.get("/Alt", "")))):
            continue
        node.tag, said = mark[1], mark[2]
        del node.entries.Alt
        if node.tag == "Formula":
            text, mathml = formulas.read(said)
            if mathml not in files:
                files[mathml] = _attached(pdf, mathml, f"formula-{len(files) + 1}.xml")
            node.entries.Alt, node.entries.AF = text or " ", Array([files[mathml]])
        elif node.tag == "Span":
            node.entries.Lang = said
        elif node.tag == "Link":
            for annotation in _annotations(node):
                annotation.Contents = said


def _attached(pdf: Pdf, mathml: str, name: str) -> Object:
    """Some viewers hand this to a screen reader, which then speaks it in its user's language."""
    stream = pdf.make_stream(mathml.encode(errors="replace"), Type=Name.EmbeddedFile)
    stream.Subtype = Name("/application/mathml+xml")
    file = Dictionary(Type=Name.Filespec, AFRelationship=Name.Supplement, F=name, UF=name)
    file.EF = Dictionary(F=stream, UF=stream)
    return pdf.make_indirect(file)


def _annotations(node: Node) -> list[Object]:
    contents = (kid for kid in node.kids if isinstance(kid, Content) and kid.mcid is None)
    return [content.holder for content in contents if content.holder is not None]


def _adopt_links(pdf: Pdf, document: Node) -> None:
    """The browser leaves out of the tree a link that is drawn inside a picture."""
    links = (node for node in document.walk() if node.tag == "Link")
    known = {annotation.objgen for link in links for annotation in _annotations(link)}
    strays: list[Node | Content] = []
    for page in pdf.pages:
        for annotation in page.obj.get("/Annots", Array()).as_list():
            if annotation.objgen not in known:
                strays.append(Node("Link", [Content(page.obj, None, annotation)]))
            if not str(annotation.get("/Contents", "")):
                address = annotation.get("/A", Dictionary()).get("/URI")
                target = annotation.get("/Dest", Name.Link) if address is None else address
                annotation.Contents = str(target).lstrip("/")
    for node in document.walk():
        if node.tag != "Link" and _annotations(node):
            node.kids = [k for k in node.kids if isinstance(k, Node) or k.mcid is not None]
    document.kids += [Node("P", strays)] if strays else []


def _clean_bookmarks(parent: Object) -> None:
    """A bookmark has the labels of what is in its heading, as well as the text."""
    item = parent.get("/First")
    while item is not None:
        item.Title = _MARK.sub("", str(item.Title))
        _clean_bookmarks(item)
        item = item.get("/Next")


def _describe(pdf: Pdf) -> None:
    """The file does not call itself PDF/UA. Only its author knows if the descriptions are true."""
    pdf.docinfo[Name.Creator] = f"cutline {__version__}"
    pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
    with pdf.open_metadata(set_pikepdf_as_editor=False) as metadata:
        metadata.load_from_docinfo(pdf.docinfo)
        if language := str(pdf.Root.get("/Lang", "")):
            metadata["dc:language"] = {language}
