"""A round of the example game as a compact table."""

from pnp.games.board import PLAYERS
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import around, mirrored, rectangle, rule, split_width
from pnp.pages import Box, Item, Shape, Tag
from pnp.parts.diagrams import Drawn
from pnp.parts.lettering import fit_text, tagged
from pnp.parts.press import Press
from pnp.parts.tiles import small_tile
from pnp.rulebook.story import Round

SHARES = (1.45, 0.9, 0.9, 2, 2.9)


def round_table(press: Press, told: Round, width: float, parent: Tag | None, fit: float) -> Drawn:
    say, palette, body = press.words.say, press.palette, press.style("body")
    pitch = press.em * 1.5 * (1 + fit) / 2 * max(1, press.type.extra_leading * 0.93)
    icon, whole = pitch * 0.78, Box(0, 0, width, 0)
    heading = fit_text(
        press, told.heading, press.style("subheading"), Box(0, 0, width, pitch * 1.15), "start"
    )
    items: list[Item] = [tagged(heading, Tag("H3", parent))]
    y = pitch * 1.15

    for player, hand in zip(PLAYERS, told.hands, strict=True):
        badge = mirrored(Box(0, y + (pitch - icon) / 2, icon, icon), whole, press.rtl)
        area = mirrored(Box(icon * 1.4, y, width - icon * 1.4, pitch), whole, press.rtl)
        name = plain(press.voice.name(player))
        items.append(tagged([small_tile(press, player, badge)], Tag("Figure", parent, name)))
        cards = say("table.hand", cards=left_to_right("  ".join(map(str, hand))))
        items.append(tagged(fit_text(press, cards, body, area, "start"), Tag("P", parent)))
        y += pitch
    y += pitch / 6

    table = Tag("Table", parent)
    items.append(Shape(rectangle(Box(0, y, width, pitch)), palette.fill("tint")))
    head, cells = Tag("TR", table), split_width(Box(0, y, width, pitch), SHARES, press.rtl)
    titles: list[Rich | str] = [say("table.trick"), *PLAYERS, say("table.winner"), say("table.space")]
    for at, (title, cell) in enumerate(zip(titles, cells, strict=True)):
        style = press.style("label", size=press.em * 0.85)
        words = fit_text(press, title, style, _padded(cell), "start" if at == 4 else "center")
        items.append(tagged(words, Tag("TH", head)))
    y += pitch

    for trick in told.rows:
        line, cells = Tag("TR", table), split_width(Box(0, y, width, pitch), SHARES, press.rtl)
        items.append(rule(0, y, width, palette.color("line"), 0.3))
        items.append(
            tagged(
                fit_text(press, str(trick.number), press.style("body", "muted"), cells[0]), Tag("TD", line)
            )
        )
        for player, card, cell in zip(PLAYERS, trick.cards, cells[1:3], strict=True):
            if player == trick.leader and card:
                items.append(
                    rule(
                        cell.centre[0] - press.em * 0.35,
                        y + pitch / 2 + press.em * 0.5,
                        press.em * 0.7,
                        body.color,
                        0.7,
                    )
                )
            text = (Run(str(card or "–"), bold=player == trick.winner),)
            items.append(tagged(fit_text(press, text, body, cell), Tag("TD", line)))
        if trick.winner:
            tag = Tag("Figure", Tag("TD", line), plain(press.voice.name(trick.winner)))
            items.append(tagged([small_tile(press, trick.winner, around(*cells[3].centre, icon))], tag))
        else:
            items.append(tagged(fit_text(press, "–", body, cells[3]), Tag("TD", line)))
        space = (Run(str(trick.space or "–"), bold=True), Run("  " if trick.note else ""), *trick.note)
        items.append(tagged(fit_text(press, space, body, _padded(cells[4]), "start"), Tag("TD", line)))
        y += pitch

    score = press.paragraph(told.score, body)
    items += [
        rule(0, y, width, palette.color("accent"), 0.6),
        tagged(score.set(0, y + 2, width, "end"), Tag("P", parent)),
    ]
    return Drawn(width, y + 2 + score.height(width), items)


def _padded(cell: Box) -> Box:
    return Box(cell.x + 1, cell.y, cell.width - 2, cell.height)
