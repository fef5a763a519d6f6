"""The structure tree, which gives screen readers the headings, lists, tables, links and descriptions."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from pnp.output.pdf_objects import string
from pnp.output.pdf_private import ExtendedCanvas
from pnp.pages import Tag

_ATTRIBUTES = {"TH": {"O": "/Table", "Scope": "/Column"}}
_HEADING_LEVELS = {f"H{level}": level for level in range(1, 7)}


class _Leaf(Struct, frozen=True):
    """A stretch of a page's content, or an annotation."""

    order: float  # a booklet's pages are read by their numbers, and before the rest
    page: int
    tag: Tag
    copy: int
    key: int  # the stretch's id on its page, or the annotation's key in the parent tree
    annotation: str = ""


class _Element:
    __slots__ = ("children", "entries", "kids", "reference", "role")

    def __init__(self, canvas: ExtendedCanvas, tag: Tag, parent: str) -> None:
        self.role = tag.role
        self.children: list[_Element] = []
        self.kids: list[object] = []  # the children and the leaves, as the file lists them
        made = canvas.new_object(S=f"/{tag.role}", P=parent, K=self.kids)
        self.entries, self.reference = made.entries, made.reference
        if tag.alt:
            self.entries["Alt"] = string(tag.alt)
        if tag.role in _ATTRIBUTES:
            self.entries["A"] = _ATTRIBUTES[tag.role]

    def headings(self) -> Iterator["_Element"]:
        for child in self.children:
            if child.role in _HEADING_LEVELS:
                yield child
            elif child.children:
                yield from child.headings()


class Structure:
    """The writer keeps `page`, `booklet_page` and `copy` up to date as it goes."""

    def __init__(self, languages: list[str]) -> None:
        """`languages` has one for each page, which is empty where it is the document's."""
        page_count = len(languages)
        self._languages = languages
        self.page = self.booklet_page = 0
        self.copy = 0  # a page that is printed again is read again, not word by word with the first
        self.next_key = page_count  # the next annotation's; the pages have the keys before
        self._leaves: list[_Leaf] = []
        self._counts = [0] * page_count

    def mark(self, tag: Tag) -> int:
        """The id for a stretch of the page's content that belongs to `tag`."""
        mark = self._counts[self.page]
        self._counts[self.page] += 1
        self._leaves.append(_Leaf(self.booklet_page or inf, self.page, tag, self.copy, mark))
        return mark

    def annotate(self, tag: Tag, annotation: str) -> None:
        """Gives `tag` the annotation that was made with `next_key`."""
        self._leaves.append(
            _Leaf(self.booklet_page or inf, self.page, tag, self.copy, self.next_key, annotation)
        )
        self.next_key += 1

    def write(self, canvas: ExtendedCanvas, pages: list[str]) -> str:
        root = canvas.new_object(Type="/StructTreeRoot", ParentTreeNextKey=self.next_key)
        top = _Element(canvas, Tag("Document"), root.reference)
        elements: dict[tuple[Tag, int], _Element] = {}

        def element_for(tag: Tag, copy: int, lang: str) -> _Element:
            element = elements.get((tag, copy))
            if element is None:
                parent = element_for(tag.parent, copy, lang) if tag.parent else top
                element = elements[tag, copy] = _Element(canvas, tag, parent.reference)
                if lang and parent is top:
                    element.entries["Lang"] = string(lang)
                parent.children.append(element)
                parent.kids.append(element.reference)
            return element

        content_owners = [[""] * count for count in self._counts]
        annotation_owners = {}
        for leaf in sorted(self._leaves, key=lambda leaf: leaf.order):
            element = element_for(leaf.tag, leaf.copy, self._languages[leaf.page])
            page = pages[leaf.page]
            at_home = element.entries.setdefault("Pg", page) == page
            if leaf.annotation:
                annotation_owners[leaf.key] = element.reference
                element.kids.append({"Type": "/OBJR", "Pg": page, "Obj": leaf.annotation})
            else:
                content_owners[leaf.page][leaf.key] = element.reference
                element.kids.append(leaf.key if at_home else {"Type": "/MCR", "Pg": page, "MCID": leaf.key})
        _close_up_levels(top)
        owners = [*enumerate(content_owners), *sorted(annotation_owners.items())]
        parents = canvas.add_object(Nums=[entry for pair in owners for entry in pair])
        root.entries.update(K=top.reference, ParentTree=parents)
        return root.reference


def _close_up_levels(top: _Element) -> None:
    """Makes the first heading an H1 and skips no level, whichever parts the kit has."""
    open_levels: list[int] = []
    for heading in top.headings():
        level = _HEADING_LEVELS[heading.role]
        open_levels = [*(outer for outer in open_levels if outer < level), level]
        heading.entries["S"] = f"/H{len(open_levels)}"
