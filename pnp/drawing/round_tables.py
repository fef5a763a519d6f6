"""A round of the example game as a compact table."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.diagrams import Drawing
from pnp.drawing.text import fit_text
from pnp.drawing.tiles import small_tile
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import around, horizontal_line, mirrored, rectangle, split_width
from pnp.pages import Box, Item, Shape, Tag, tagged
from pnp.rulebook.story import Round

SHARES = (1.45, 0.9, 0.9, 2, 2.9)


def round_table(
    context: DrawingContext, told: Round, width: float, parent: Tag | None, fit: float
) -> Drawing:
    say, palette, body = context.words.say, context.palette, context.style("body")
    pitch = context.em * 1.5 * (1 + fit) / 2 * max(1, context.typesetter.extra_leading * 0.93)
    icon, whole = pitch * 0.78, Box(0, 0, width, 0)
    heading = fit_text(
        context, told.heading, context.style("subheading"), Box(0, 0, width, pitch * 1.15), "start"
    )
    items: list[Item] = [tagged(heading, Tag("H3", parent))]
    y = pitch * 1.15

    for player, hand in zip(PLAYERS, told.hands, strict=True):
        badge = mirrored(Box(0, y + (pitch - icon) / 2, icon, icon), whole, context.rtl)
        area = mirrored(Box(icon * 1.4, y, width - icon * 1.4, pitch), whole, context.rtl)
        name = plain(context.narrator.name(player))
        items.append(tagged([small_tile(context, player, badge)], Tag("Figure", parent, name)))
        cards = say("table.hand", cards=left_to_right("  ".join(map(str, hand))))
        items.append(tagged(fit_text(context, cards, body, area, "start"), Tag("P", parent)))
        y += pitch
    y += pitch / 6

    table = Tag("Table", parent)
    items.append(Shape(rectangle(Box(0, y, width, pitch)), palette.fill("tint")))
    head, cells = Tag("TR", table), split_width(Box(0, y, width, pitch), SHARES, context.rtl)
    titles: list[Rich | str] = [say("table.trick"), *PLAYERS, say("table.winner"), say("table.space")]
    for at, (title, cell) in enumerate(zip(titles, cells, strict=True)):
        style = context.style("label", size=context.em * 0.85)
        words = fit_text(context, title, style, _padded(cell), "start" if at == 4 else "center")
        items.append(tagged(words, Tag("TH", head)))
    y += pitch

    for trick in told.rows:
        line, cells = Tag("TR", table), split_width(Box(0, y, width, pitch), SHARES, context.rtl)
        items.append(horizontal_line(0, y, width, palette.color("line"), 0.3))
        items.append(
            tagged(
                fit_text(context, str(trick.number), context.style("body", "muted"), cells[0]),
                Tag("TD", line),
            )
        )
        for player, card, cell in zip(PLAYERS, trick.cards, cells[1:3], strict=True):
            if player == trick.leader and card:
                items.append(
                    horizontal_line(
                        cell.centre[0] - context.em * 0.35,
                        y + pitch / 2 + context.em * 0.5,
                        context.em * 0.7,
                        body.color,
                        0.7,
                    )
                )
            text = (Run(str(card or "–"), bold=player == trick.winner),)
            items.append(tagged(fit_text(context, text, body, cell), Tag("TD", line)))
        if trick.winner:
            tag = Tag("Figure", Tag("TD", line), plain(context.narrator.name(trick.winner)))
            items.append(tagged([small_tile(context, trick.winner, around(*cells[3].centre, icon))], tag))
        else:
            items.append(tagged(fit_text(context, "–", body, cells[3]), Tag("TD", line)))
        space = (Run(str(trick.space or "–"), bold=True), Run("  " if trick.note else ""), *trick.note)
        items.append(tagged(fit_text(context, space, body, _padded(cells[4]), "start"), Tag("TD", line)))
        y += pitch

    score = context.paragraph(told.score, body)
    items += [
        horizontal_line(0, y, width, palette.color("accent"), 0.6),
        tagged(score.set(0, y + 2, width, "end"), Tag("P", parent)),
    ]
    return Drawing(width, y + 2 + score.height(width), items)


def _padded(cell: Box) -> Box:
    return Box(cell.x + 1, cell.y, cell.width - 2, cell.height)
