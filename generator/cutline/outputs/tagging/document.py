"""Completes a PDF that the browser printed from a page with `js/tagging.js`.

The browser carries one thing from a page into the structure tree: the label of a figure. So that
script makes a figure of whatever needs another tag, and puts the tag in its label.
"""

import re
from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import BooleanObject, DictionaryObject, IndirectObject, TextStringObject
from pypdf.xmp import XmpInformation

from cutline import __version__
from cutline.outputs.tagging.artifacts import with_artifacts
from cutline.outputs.tagging.formulas import Formulas
from cutline.outputs.tagging.objects import NewObjects, dictionary, entry, put, stream
from cutline.outputs.tagging.structure import ROLES, arrange
from cutline.outputs.tagging.tree import Content, Node, read_tree, write_tree

#: As `js/tagging/marks.js` writes it. The browser may cut off the end of a long one.
_MARK = re.compile("\ue000(\\w+) ?([^\ue001]*)\ue001?")
_CREATOR = f"cutline {__version__}"


def completed(printed: bytes, formulas: Formulas) -> bytes:
    pdf = PdfReader(BytesIO(printed))
    new = NewObjects(pdf)
    if "/StructTreeRoot" in pdf.root_object:  # a policy can forbid the browser to write one
        _complete_structure(pdf, formulas, new)
    _clean_bookmarks(entry(pdf.root_object, "/Outlines", {}))
    _describe(pdf, new)
    writer, file = PdfWriter(clone_from=pdf), BytesIO()
    writer.pdf_header = "%PDF-1.7"
    writer.add_metadata({"/Creator": _CREATOR})
    writer.write(file)
    return file.getvalue()


def _complete_structure(pdf: PdfReader, formulas: Formulas, new: NewObjects) -> None:
    root = entry(pdf.root_object, "/StructTreeRoot")
    # The reader's own pages are copies, and a change to them would be lost.
    pages: list[Any] = [pdf.get_object(page.indirect_reference or 0) for page in pdf.pages]
    tops = read_tree(root).kids
    document = tops[0] if len(tops) == 1 and isinstance(tops[0], Node) else Node("Document", tops)
    _read_marks(document, formulas, new)
    arrange(document)
    _adopt_links(pages, document)
    for page in pages:
        drawing = with_artifacts(page["/Contents"], page["/Resources"])
        put(page, Contents=new.add(stream(drawing)), Tabs="S")
    write_tree(root, document, new)
    put(root, RoleMap=dictionary(**ROLES))


def _read_marks(document: Node, formulas: Formulas, new: NewObjects) -> None:
    files: dict[str, IndirectObject] = {}  # by their MathML
    for node in document.walk():
        if not (mark := _MARK.fullmatch(str(entry(node.entries, "/Alt", "")))):
            continue
        node.tag, said = mark[1], TextStringObject(mark[2])
        del node.entries["/Alt"]
        if node.tag == "Formula":
            text, mathml = formulas.read(said)
            if mathml not in files:
                files[mathml] = _attached(mathml, f"formula-{len(files) + 1}.xml", new)
            put(node.entries, Alt=TextStringObject(text or " "), AF=[files[mathml]])
        elif node.tag == "Span":
            put(node.entries, Lang=said)
        elif node.tag == "Link":
            for annotation in _annotations(node):
                put(annotation, Contents=said)


def _attached(mathml: str, name: str, new: NewObjects) -> IndirectObject:
    """Some viewers hand this to a screen reader, which then speaks it in its user's language."""
    data = mathml.encode(errors="replace")
    held = new.add(stream(data, Type="EmbeddedFile", Subtype="application/mathml+xml"))
    names = dict.fromkeys(("F", "UF"), TextStringObject(name))
    file = dictionary(Type="Filespec", AFRelationship="Supplement", **names)
    return new.add(put(file, EF=dictionary(F=held, UF=held)))


def _annotations(node: Node) -> list[DictionaryObject]:
    contents = (kid for kid in node.kids if isinstance(kid, Content) and kid.mcid is None)
    return [content.holder for content in contents if content.holder is not None]


def _adopt_links(pages: list[DictionaryObject], document: Node) -> None:
    """The browser gives no element of its own to a link that is drawn inside a picture."""
    links = (node for node in document.walk() if node.tag == "Link")
    known = {id(annotation) for link in links for annotation in _annotations(link)}
    strays: list[Node | Content] = []
    for page in pages:
        for annotation in (one.get_object() for one in entry(page, "/Annots", [])):
            if id(annotation) not in known:
                strays.append(Node("Link", [Content(page, None, annotation)]))
            if not annotation.get("/Contents"):
                target = entry(annotation, "/A", {}).get("/URI") or annotation.get("/Dest", "")
                put(annotation, Contents=TextStringObject(str(target).lstrip("/")))
    for node in document.walk():
        if node.tag != "Link" and _annotations(node):
            node.kids = [k for k in node.kids if isinstance(k, Node) or k.mcid is not None]
    document.kids += [Node("P", strays)] if strays else []


def _clean_bookmarks(parent: DictionaryObject) -> None:
    """A bookmark has the labels of what is in its heading, as well as the text."""
    item = entry(parent, "/First")
    while item is not None:
        put(item, Title=TextStringObject(_MARK.sub("", str(item["/Title"]))))
        _clean_bookmarks(item)
        item = entry(item, "/Next")


def _describe(pdf: PdfReader, new: NewObjects) -> None:
    """The file does not call itself PDF/UA. Only its author knows if the descriptions are true."""
    metadata = XmpInformation.create()
    metadata.dc_title = {"x-default": str((pdf.metadata and pdf.metadata.title) or "")}
    metadata.xmp_creator_tool = _CREATOR
    if language := entry(pdf.root_object, "/Lang"):
        metadata.dc_language = [str(language)]
    packet = stream(metadata.stream.get_data(), Type="Metadata", Subtype="XML")
    shown = dictionary(DisplayDocTitle=BooleanObject(True))
    put(pdf.root_object, Metadata=new.add(packet), ViewerPreferences=shown)
