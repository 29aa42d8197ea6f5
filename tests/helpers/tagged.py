"""A PDF as a screen reader gets it."""

from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, StreamObject


def kids_of(element):
    kids = element.get("/K", ArrayObject()).get_object()
    return [kid.get_object() for kid in (kids if isinstance(kids, list) else [kids])]


def children(element):
    return [kid for kid in kids_of(element) if isinstance(kid, dict) and "/S" in kid]


def elements(pdf, tag=None):
    """In reading order."""
    found, waiting = [], children(pdf.root_object["/StructTreeRoot"])
    while waiting:
        found.append(waiting.pop())
        waiting += reversed(children(found[-1]))
    return [element for element in found if tag is None or element["/S"] == f"/{tag}"]


def all_that_is_written(pdf):
    """The pages' text, and what they do not show: descriptions, addresses, metadata and MathML."""
    texts = [page.extract_text() for page in pdf.pages]
    seen, waiting = set(), [pdf.trailer]
    for value in waiting:
        if isinstance(value, IndirectObject):
            if value.idnum not in seen:
                seen.add(value.idnum)
                waiting.append(value.get_object())
        elif isinstance(value, DictionaryObject):
            waiting += [*value.keys(), *dict.values(value)]
            if isinstance(value, StreamObject) and "xml" in value.get("/Subtype", "").lower():
                texts.append(value.get_data().decode())
        elif isinstance(value, ArrayObject):
            waiting += value
        elif isinstance(value, str):
            texts.append(f" {value} ")
    return "".join(texts)
