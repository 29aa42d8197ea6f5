"""A PDF's structure tree as plain objects, and written back once it has been rearranged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pypdf.generic import DictionaryObject

from cutline.outputs.tagging.objects import NewObjects, dictionary, entry, put


@dataclass
class Content:
    """A marked piece of a page's drawing, or a link's annotation."""

    page: DictionaryObject
    mcid: int | None = None
    #: The form that holds the piece, if the page does not. With no `mcid`, the annotation.
    holder: DictionaryObject | None = None


@dataclass
class Node:
    tag: str
    kids: "list[Node | Content]"
    #: The element's own dictionary. Bookmarks and a table's cells refer to it.
    entries: DictionaryObject = field(default_factory=DictionaryObject)

    def walk(self) -> "Iterator[Node]":
        yield self
        for kid in self.kids:
            if isinstance(kid, Node):
                yield from kid.walk()


def read_tree(element: DictionaryObject) -> Node:
    given, page = entry(element, "/K", []), entry(element, "/Pg")
    kids: list[Node | Content] = []
    for one in given if isinstance(given, list) else [given]:
        kid = one.get_object()
        if isinstance(kid, int):
            kids.append(Content(page, kid))
        elif "/S" in kid:
            kids.append(read_tree(kid))
        elif "/MCID" in kid:
            kids.append(Content(entry(kid, "/Pg", page), kid["/MCID"], entry(kid, "/Stm")))
        else:
            kids.append(Content(entry(kid, "/Pg", page), None, kid["/Obj"]))
    return Node(entry(element, "/S", "/Root")[1:], kids, element)


def write_tree(root: DictionaryObject, document: Node, new: NewObjects) -> None:
    """Also the index that leads from each piece of content to its element."""
    writer = _Writer(new)
    put(root, K=writer.write(document, root))
    index: list[Any] = []
    for key, (holder, by_mcid) in enumerate(writer.holders.values()):
        if None in by_mcid:
            put(holder, StructParent=key)
            index += [key, by_mcid[None]]
        else:
            put(holder, StructParents=key)
            index += [key, [by_mcid.get(n) for n in range(max(n or 0 for n in by_mcid) + 1)]]
    put(root, ParentTree=new.add(dictionary(Nums=index)), ParentTreeNextKey=len(writer.holders))


class _Writer:
    def __init__(self, new: NewObjects) -> None:
        self._new = new
        #: Each page, form and annotation, with the element that owns each of its pieces.
        self.holders: dict[int, tuple[DictionaryObject, dict[int | None, DictionaryObject]]] = {}

    def write(self, node: Node, parent: DictionaryObject) -> DictionaryObject:
        element = node.entries
        if not getattr(element, "indirect_reference", None):
            self._new.add(element)
        if pages := [kid.page for kid in node.kids if isinstance(kid, Content)]:
            put(element, Pg=pages[0])
        kids = [
            self.write(kid, element) if isinstance(kid, Node) else self._refer(kid, element)
            for kid in node.kids
        ]
        return put(element, Type="StructElem", S=node.tag, P=parent, K=kids)

    def _refer(self, content: Content, element: DictionaryObject) -> DictionaryObject | int:
        page, mcid = content.page, content.mcid
        holder = page if content.holder is None else content.holder
        self.holders.setdefault(id(holder), (holder, {}))[1][mcid] = element
        if mcid is None:
            return dictionary(Type="OBJR", Pg=page, Obj=holder)
        if content.holder is not None:
            return dictionary(Type="MCR", Pg=page, MCID=mcid, Stm=holder)
        return mcid if page is element["/Pg"] else dictionary(Type="MCR", Pg=page, MCID=mcid)
