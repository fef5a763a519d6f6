"""The structure tree, which gives screen readers the headings, lists, tables and descriptions."""

from typing import Any

from pnp.output.pdf_objects import Objects, fill, string
from pnp.pages import Tag

_ATTRIBUTES = {"TH": {"O": "/Table", "Scope": "/Column"}}


class Structure:
    def __init__(self) -> None:
        self._marks: list[tuple[int, int, int, Tag]] = []  # folio, page, id on that page
        self._counts: dict[int, int] = {}

    def mark(self, tag: Tag, page: int, folio: int) -> int:
        """The id for a stretch of a page's content that belongs to `tag`."""
        mark = self._counts[page] = self._counts.get(page, -1) + 1
        self._marks.append((folio or 1 << 30, page, mark, tag))
        return mark

    def write(self, objects: Objects, pages: list[str]) -> str:
        root, root_reference = objects.reserve()
        nodes: dict[Tag | None, tuple[Any, str, list[object]]] = {None: (*objects.reserve(), [])}
        homes: dict[Tag, int] = {}

        def node(tag: Tag | None) -> tuple[Any, str, list[object]]:
            if tag and tag not in nodes:
                siblings = node(tag.parent)[2]
                nodes[tag] = (*objects.reserve(), [])
                siblings.append(nodes[tag][1])
            return nodes[tag]

        owners: list[list[str]] = [[""] * (self._counts.get(page, -1) + 1) for page in range(len(pages))]
        for _, page, mark, tag in sorted(self._marks, key=lambda entry: entry[:3]):
            _, owners[page][mark], children = node(tag)
            at_home = homes.setdefault(tag, page) == page
            children.append(mark if at_home else {"Type": "/MCR", "Pg": pages[page], "MCID": mark})
        for key, (dictionary, _, children) in nodes.items():
            if key is None:
                fill(dictionary, S="/Document", P=root_reference, K=children)
                continue
            page_reference = pages[homes[key]] if key in homes else None
            fill(dictionary, S=f"/{key.role}", P=nodes[key.parent][1], K=children, Pg=page_reference)
            fill(dictionary, Alt=string(key.alt) if key.alt else None, A=_ATTRIBUTES.get(key.role))
        parents = objects.add(Nums=[entry for page, marks in enumerate(owners) for entry in (page, marks)])
        fill(root, Type="/StructTreeRoot", K=nodes[None][1], ParentTree=parents, ParentTreeNextKey=len(pages))
        return root_reference
