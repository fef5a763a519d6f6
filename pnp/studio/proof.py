"""A kit that was built without an error, as the browser sees it."""

from bisect import bisect_right
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from typing import Any

from pnp.art.pictures import upright_picture
from pnp.engine.board import PLAYERS
from pnp.i18n.catalogue import Key
from pnp.inputs.tracking import signature
from pnp.kit import Kit, tiles_of
from pnp.lock import one_at_a_time
from pnp.output.previews import Fingerprints
from pnp.pages import Box, Page
from pnp.project.plan import Plan
from pnp.studio.choices import css

ORIGINAL = 1400  # pixels a side, of the picture that is dragged


class Proof:
    def __init__(self, plan: Plan, lang: str, kit: Kit, prints: Fingerprints) -> None:
        self.plan, self.lang, self.kit = plan, lang, kit
        self._bookmarks = sorted(kit.document.bookmarks, key=itemgetter(-1))
        self._starts = sorted(kit.document.parts, key=itemgetter(-1))
        tiles = tiles_of(plan, lang)
        faces = [page for own in tiles.values() for tile in own for page in (tile.face, tile.frame)]
        pages = [*kit.document.pages, *faces]
        ids = prints.of(pages)
        self.by_id: dict[str, Page] = dict(zip(ids, pages, strict=True))
        self.originals: dict[str, Path] = {}
        self.pages = [self._page(at, ids[at]) for at in range(len(kit.document.pages))]
        face_ids = iter(ids[len(self.pages) :])
        self.players: dict[str, Any] = {}
        for player in PLAYERS:
            designs, size = plan.art[player].designs, plan.settings.tiles.size
            self.players[player.lower()] = {
                "usualColor": css(getattr(plan.theme.colors, player.lower())),
                "hasArt": bool(designs),
                "tiles": [
                    {"face": next(face_ids), "frame": next(face_ids)}
                    | ({"crop": self._crop(designs[at], tile.whole, tile.window, size)} if tile.whole else {})
                    for at, tile in enumerate(tiles[player])
                ],
            }

    def _page(self, at: int, id: str) -> dict[str, Any]:
        page, (title, _) = self.kit.document.pages[at], _last_before(self._bookmarks, at)
        part, game, _ = _last_before(self._starts, at)
        return {
            "id": id,
            "width": page.width,
            "height": page.height,
            "title": title,
            "part": part,
            "section": f"{part} {game}",
        }

    def _crop(self, design: Any, whole: Box, window: Box | None, size: float) -> dict[str, Any]:
        id = f"{hash((design.art, signature(design.art))) % 2**64:016x}"
        self.originals[id] = design.art
        return {
            "original": id,
            "whole": [length / size for length in whole],
            "window": [length / size for length in window or whole],
            "automatic": design.framing.focus is None and design.framing.zoom == 1,
        }

    def words_by_page(self) -> list[set[Key]]:
        """The texts that each page's part prints."""
        if self.plan.settings.booklet:  # a sheet has pages of several parts
            return [self.words_in_parts()] * len(self.pages)
        parts = [_last_before(self._starts, at)[:2] for at in range(len(self.pages))]
        return [self.kit.words_by_part.get(part, set()) for part in parts]

    def words_in_parts(self) -> set[Key]:
        return set(self.kit.words)


def _last_before(starts: list[Any], page: int) -> Any:
    """Each of `starts` ends with a page's index."""
    return starts[max(0, bisect_right(starts, page, key=itemgetter(-1)) - 1)]


@one_at_a_time
def original(path: Path) -> tuple[bytes, str]:
    """A user's picture as pnp reads it, and its media type."""
    image, file = upright_picture(path, ORIGINAL), BytesIO()
    if image.mode == "RGBA":
        image.save(file, "PNG", compress_level=1)
        return file.getvalue(), "image/png"
    image.save(file, "JPEG", quality=90)
    return file.getvalue(), "image/jpeg"
