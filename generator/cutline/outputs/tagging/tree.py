"""A PDF's structure tree as plain objects, and written back once it has been rearranged."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pikepdf import Array, Dictionary, Name, NumberTree, Object, Pdf


@dataclass
class Content:
    """A marked piece of a page's drawing, or a link's annotation."""

    page: Object
    mcid: int | None = None
    #: The form that holds the piece, if the page does not. With no `mcid`, the annotation.
    holder: Object | None = None


@dataclass
class Node:
    tag: str
    kids: "list[Node | Content]"
    #: The element's own dictionary. Bookmarks and a table's cells refer to it.
    entries: Object = field(default_factory=Dictionary)

    def walk(self) -> "Iterator[Node]":
        yield self
        for kid in self.kids:
            if isinstance(kid, Node):
                yield from kid.walk()


def read_tree(element: Object) -> Node:
    given, page = element.get("/K", Array()), element.get("/Pg", Dictionary())
    kids: list[Node | Content] = []
    for kid in given.as_list() if isinstance(given, Array) else [given]:
        if isinstance(kid, int):
            kids.append(Content(page, kid))
        elif "/S" in kid:
            kids.append(read_tree(kid))
        elif "/MCID" in kid:
            kids.append(Content(kid.get("/Pg", page), int(kid.MCID), kid.get("/Stm")))
        else:
            kids.append(Content(kid.get("/Pg", page), None, kid.Obj))
    return Node(str(element.get("/S", "/Root"))[1:], kids, element)


def write_tree(pdf: Pdf, document: Node) -> None:
    """Also the indexes that lead from content, and from an id, to its element."""
    root = pdf.Root.StructTreeRoot
    writer = _Writer(pdf)
    root.K = writer.write(document, root)
    parents = NumberTree.new(pdf)
    for key, (holder, by_mcid) in enumerate(writer.holders.values()):
        if None in by_mcid:
            holder.StructParent, parents[key] = key, by_mcid[None]
        else:
            last = max(mcid or 0 for mcid in by_mcid)
            holder.StructParents = key
            parents[key] = pdf.make_indirect(Array([by_mcid.get(n) for n in range(last + 1)]))
    root.ParentTree, root.ParentTreeNextKey = parents.obj, len(writer.holders)


class _Writer:
    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        #: Each page, form and annotation, with the element that owns each of its pieces.
        self.holders: dict[tuple[int, int], tuple[Object, dict[int | None, Object]]] = {}

    def write(self, node: Node, parent: Object) -> Object:
        element = node.entries
        if not element.is_indirect:
            element = self._pdf.make_indirect(element)
        element.Type, element.S, element.P = Name.StructElem, Name("/" + node.tag), parent
        if pages := [kid.page for kid in node.kids if isinstance(kid, Content)]:
            element.Pg = pages[0]
        element.K = Array(
            self.write(kid, element) if isinstance(kid, Node) else self._refer(kid, element)
            for kid in node.kids
        )
        return element

    def _refer(self, content: Content, element: Object) -> Object | int:
        page, mcid = content.page, content.mcid
        holder = page if content.holder is None else content.holder
        self.holders.setdefault(holder.objgen, (holder, {}))[1][mcid] = element
        if mcid is None:
            return Dictionary(Type=Name.OBJR, Pg=page, Obj=holder)
        if content.holder is not None:
            return Dictionary(Type=Name.MCR, Pg=page, MCID=mcid, Stm=holder)
        is_own_page = page.objgen == element.Pg.objgen
        return mcid if is_own_page else Dictionary(Type=Name.MCR, Pg=page, MCID=mcid)
