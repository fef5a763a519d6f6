"""A kit that was built without an error, as the browser sees it."""

from bisect import bisect_right
from operator import itemgetter
from typing import Any

from pnp.compose.pieces.tile_previews import TilePreview
from pnp.engine.board import PLAYERS
from pnp.i18n.catalogue import Key
from pnp.kit import Kit, tiles_of
from pnp.pages import Page
from pnp.project.art import Design
from pnp.project.plan import Plan
from pnp.sources.theme import load_theme
from pnp.studio.backdrops import backdrop_crop
from pnp.studio.controls import SIDES, css
from pnp.studio.drawings import page_ids


class Proof:
    def __init__(self, plan: Plan, lang: str, kit: Kit, values: dict[str, Any]) -> None:
        """`values` are the controls', which have the pictures as pnp.toml names them."""
        self.plan = plan
        self.lang = lang
        self.kit = kit
        self.by_id: dict[str, Page] = {}
        self._bookmarks = sorted(kit.document.bookmarks, key=itemgetter(-1))
        self._starts = sorted(kit.document.parts, key=itemgetter(-1))
        self.pages = [self._page(at, id) for at, id in enumerate(self._ids(list(kit.document.pages)))]
        self.usual_color = css(load_theme(plan.settings.theme, plan.settings.folder).colors.accent)
        self.backdrops = {}
        for part, backdrop in (("cover", plan.settings.cover), ("board", plan.settings.board)):
            first = next((page for page in self.pages if page["part"] == part), None)
            if first and (crop := backdrop_crop(part, backdrop, self.by_id[first["id"]])):
                self.backdrops[part] = crop | {"name": values[f"{part}.art"]}
        self.players = {}
        tiles = tiles_of(plan, lang)
        for player in PLAYERS:
            designs = plan.art[player].designs
            self.players[player.lower()] = {
                "usualColor": css(getattr(plan.theme.colors, player.lower())),
                "names": values[f"{SIDES[player]}.art"] if designs else [],
                "tiles": [
                    self._tile(tile, designs[at] if designs else None)
                    for at, tile in enumerate(tiles[player])
                ],
            }

    def _ids(self, pages: list[Page]) -> list[str]:
        ids = page_ids(pages)
        self.by_id.update(zip(ids, pages, strict=True))
        return ids

    def _page(self, at: int, id: str) -> dict[str, Any]:
        page = self.kit.document.pages[at]
        title, _ = _last_before(self._bookmarks, at)
        part, game, _ = _last_before(self._starts, at)
        return {
            "id": id,
            "width": page.width,
            "height": page.height,
            "title": title,
            "part": part,
            "section": f"{part} {game}",
        }

    def _tile(self, tile: TilePreview, design: Design | None) -> dict[str, Any]:
        face, frame = self._ids([tile.face, tile.frame])
        if not (design and tile.whole):
            return {"face": face, "frame": frame}
        size = tile.face.width
        crop = {
            "whole": [length / size for length in tile.whole],
            "window": [length / size for length in tile.window or tile.whole],
            "automatic": design.framing.focus is None and design.framing.zoom == 1,
        }
        return {"face": face, "frame": frame, "crop": crop}

    def show_early(self, at: int, page: Page) -> bool:
        """Puts in one page of the next kit. Returns whether it looks different."""
        (id,) = page_ids([page])
        old = self.pages[at]["id"]
        if id == old:
            return False
        self.pages = list(self.pages)
        self.pages[at] = self.pages[at] | {"id": id, "width": page.width, "height": page.height}
        if all(other["id"] != old for other in self.pages):
            del self.by_id[old]
        self.by_id[id] = page
        return True

    def first_pages(self) -> list[int]:
        """Where each part first appears."""
        firsts: dict[str, int] = {}
        for at, page in enumerate(self.pages):
            firsts.setdefault(page["section"], at)
        return list(firsts.values())

    def words_by_page(self) -> list[set[Key]]:
        """The texts that each page's part prints."""
        if self.plan.settings.booklet:  # a sheet has pages of several parts
            return [self.words_in_parts()] * len(self.pages)
        # Both games' pieces may share a sheet, which then goes by the first game.
        by_name: dict[str, set[Key]] = {}
        for (name, _), keys in self.kit.words_by_part.items():
            by_name.setdefault(name, set()).update(keys)
        return [by_name.get(page["part"], set()) for page in self.pages]

    def words_in_parts(self) -> set[Key]:
        return {key for keys in self.kit.words_by_part.values() for key in keys}


def _last_before(starts: list[Any], page: int) -> Any:
    """The last of `starts` that is not after the page. Each of them ends with a page's index."""
    return starts[max(0, bisect_right(starts, page, key=itemgetter(-1)) - 1)]
