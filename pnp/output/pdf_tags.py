"""The structure tree, which gives screen readers the headings, lists, tables and descriptions."""

from pnp.output.pdf_objects import Object, Objects, string
from pnp.pages import Tag

_ATTRIBUTES = {"TH": {"O": "/Table", "Scope": "/Column"}}


class Structure:
    def __init__(self) -> None:
        self._marks: list[tuple[int, int, int, Tag]] = []  # folio, page, id on that page
        self._counts: dict[int, int] = {}

    def mark(self, tag: Tag, page: int, booklet_page: int) -> int:
        """The id for a stretch of a page's content that belongs to `tag`."""
        mark = self._counts[page] = self._counts.get(page, -1) + 1
        self._marks.append((booklet_page or 1 << 30, page, mark, tag))
        return mark

    def write(self, objects: Objects, pages: list[str]) -> str:
        root = objects.new(Type="/StructTreeRoot", ParentTreeNextKey=len(pages))
        top: list[object] = []
        nodes: dict[Tag | None, tuple[Object, list[object]]] = {
            None: (objects.new(S="/Document", P=root.reference, K=top), top)
        }

        def node(tag: Tag | None) -> tuple[Object, list[object]]:
            if tag and tag not in nodes:
                (parent, siblings), children = node(tag.parent), list[object]()
                element = objects.new(S=f"/{tag.role}", P=parent.reference, K=children)
                element.set(Alt=string(tag.alt) if tag.alt else None, A=_ATTRIBUTES.get(tag.role))
                nodes[tag] = element, children
                siblings.append(element.reference)
            return nodes[tag]

        owners = [[""] * (self._counts.get(page, -1) + 1) for page in range(len(pages))]
        for _, page, mark, tag in sorted(self._marks, key=lambda entry: entry[:3]):
            element, children = node(tag)
            owners[page][mark] = element.reference
            at_home = element.entries.setdefault("Pg", pages[page]) == pages[page]
            children.append(mark if at_home else {"Type": "/MCR", "Pg": pages[page], "MCID": mark})
        parents = objects.add(Nums=[entry for page, marks in enumerate(owners) for entry in (page, marks)])
        root.set(K=nodes[None][0].reference, ParentTree=parents)
        return root.reference
