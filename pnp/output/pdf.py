"""Pages as a tagged PDF (PDF/UA-1), through ReportLab's Canvas. The same pages give the same bytes."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pnp.lock import one_at_a_time
from pnp.output.pdf_links import Link, Links, as_uri
from pnp.output.pdf_objects import string
from pnp.output.pdf_painter import Painter
from pnp.output.pdf_private import ExtendedCanvas, own_settings
from pnp.output.pdf_properties import set_properties
from pnp.output.pdf_tags import Structure
from pnp.pages import Document, Font, Glyphs, Group, Item, Tag, Word, leaves

_PRINTED = 4  # an annotation's flag


@one_at_a_time
def to_pdf(document: Document) -> bytes:
    with own_settings():
        canvas = ExtendedCanvas(document.language)
        set_properties(canvas, document)
        _Writer(canvas, document).write()
        return bytes(canvas.getpdfdata())


class _Writer:
    """Goes through the pages, and marks each stretch of them as part of the structure or as decoration."""

    def __init__(self, canvas: ExtendedCanvas, document: Document) -> None:
        self.canvas, self.document = canvas, document
        words: dict[Font, dict[Word, None]] = {}
        seen: set[Group] = set()
        self.has_links = False
        for page in document.pages:
            for item in leaves(page.items, seen):
                if isinstance(item, Glyphs):
                    words.setdefault(item.font, {}).update(dict.fromkeys(item.words))
                    if item.link:
                        self.has_links = True
        self.painter = Painter(canvas, words)
        self.structure, self.links = Structure([page.lang for page in document.pages]), Links()
        self.times_drawn: Counter[Group] = Counter()
        self.around: list[Group] = []  # the groups that the item in hand is in, outermost first

    def write(self) -> None:
        canvas, pages = self.canvas, []
        # ReportLab keeps one title a key, and a side of a booklet may have two bookmarks.
        keys: dict[int, list[str]] = {}
        for key, (title, index) in enumerate(self.document.bookmarks):
            canvas.addOutlineEntry(title, str(key))
            keys.setdefault(index, []).append(str(key))
        for index, page in enumerate(self.document.pages):
            for name in keys.get(index, ()):
                canvas.bookmarkPage(name)
            self.structure.page = index
            self.painter.start_page(page.width, page.height)
            self._untagged(page.items)
            pages.append(canvas.finish_page(index))
        self.painter.finish()
        canvas.set_root_entry("StructTreeRoot", self.structure.write(canvas, pages))

    def _untagged(self, items: Sequence[Item]) -> None:
        for is_decoration, run in groupby(items, _is_decoration):
            if is_decoration:
                self._decoration(list(run))
                continue
            for group in run:
                assert isinstance(group, Group)
                if group.tag:
                    self.structure.copy = self.times_drawn[group]
                    self.times_drawn[group] += 1
                    self._tagged([group], group.tag)
                else:
                    self._enter(group)
                    self._untagged(group.items)
                    self._leave(group)

    def _enter(self, group: Group) -> None:
        self.painter.enter(group)
        self.around.append(group)
        if group.booklet_page:
            self.structure.booklet_page = group.booklet_page

    def _leave(self, group: Group) -> None:
        self.painter.leave(group)
        self.around.pop()
        if group.booklet_page:
            self.structure.booklet_page = 0

    def _decoration(self, items: Sequence[Item]) -> None:
        self.canvas.addLiteral("/Artifact BMC")
        self.painter.paint(items)
        self.canvas.addLiteral("EMC")
        if self.has_links:
            self._annotate_apart(items, Tag("P"))

    def _content(self, items: Sequence[Item], tag: Tag) -> None:
        self.canvas.addLiteral(f"/{tag.role}<</MCID {self.structure.mark(tag)}>>BDC")
        self.painter.paint(items)
        self.canvas.addLiteral("EMC")

    def _tagged(self, items: Sequence[Item], tag: Tag) -> None:
        """A link's words are an element of their own, so they interrupt the content that they are in."""
        if not self.has_links:
            self._content(items, tag)
            return
        for key, same in groupby(items, self._link_or_holder):
            run = list(same)
            if isinstance(key, Group):
                self._enter(key)
                for _ in run:
                    self._tagged(key.items, tag)
                self._leave(key)
            elif key:
                link = Tag("Link", tag)
                self._content(run, link)
                self._annotate(run, link)
            else:
                self._content(run, tag)
                self._annotate_apart(run, tag)

    def _link_or_holder(self, item: Item) -> str | Group:
        """The address that the item links to, or the item if it must be opened to reach a link."""
        if isinstance(item, Group) and not (item.reused or item.text) and self.links.within(item):
            return item
        return item.link if isinstance(item, Glyphs) else ""

    def _annotate_apart(self, items: Sequence[Item], parent: Tag) -> None:
        """Words that are decoration, or in a form, cannot be marked. Their links can still be followed."""
        for link in self.links.on_page(items, self.around):
            self._add_link(link, Tag("Link", parent, link.address))

    def _annotate(self, items: Sequence[Item], tag: Tag) -> None:
        for link in self.links.on_page(items, self.around):
            self._add_link(link, tag)

    def _add_link(self, link: Link, tag: Tag) -> None:
        box, height = link.box, self.document.pages[self.structure.page].height
        edges = box.x, height - box.bottom, box.right, height - box.y
        self.canvas.linkURL(
            as_uri(link.address),
            [round(edge, 2) for edge in edges],
            Contents=string(link.address),
            F=_PRINTED,
            StructParent=self.structure.next_key,
        )
        self.structure.annotate(tag, self.canvas.last_annotation())


def _is_decoration(item: Item) -> bool:
    """Whether nothing in it can have a tag."""
    return not isinstance(item, Group) or (not item.tag and (item.reused or bool(item.text)))
