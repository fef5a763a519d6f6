"""Which rows of a class list are players. A pupil's row is known by its likeness to the others."""

import re
from collections import Counter
from enum import Enum
from typing import NamedTuple

from pnp.project.classroom import ClassSettings
from pnp.project.list_cells import BULLET, Shape, Sign, is_error, is_name_like, most, shape, signs
from pnp.project.list_columns import Columns, Layout
from pnp.project.list_words import has_label, heading, is_nobody
from pnp.sources.spreadsheet.rows import Row

USUAL = 0.65  # of the pupils' rows have it, so it is expected of each


class Reason(Enum):
    """Why a row is no player."""

    TITLE = "above the names"
    UNLIKE = "not like a pupil's row"
    HIDDEN = "hidden in the spreadsheet"
    NO_NAME = "no name"
    ERROR = "an error in place of the name"
    SKIPPED = "in class.skip"


class Verdict(NamedTuple):
    row: Row
    reason: Reason | None = None  # None for a player
    is_doubtful: bool = False


def judge_rows(rows: list[Row], layout: Layout, settings: ClassSettings) -> list[Verdict]:
    """A verdict on each row but the heading."""
    start = layout.heading.number if layout.heading else 0
    # A long report repeats its title and its heading on each page.
    repeated = [row.cells for row in rows if row.number <= start and not _could_be_player(row, layout)]
    verdicts: dict[int, Verdict] = {}
    named = []
    nameless = []
    for row in rows:
        names = [row.cell(column) for column in layout.columns.of_names]
        if row.number == start:
            continue
        if row.number in settings.skip.numbers:
            verdicts[row.number] = Verdict(row, Reason.SKIPPED)
        elif row.number in settings.keep.numbers and any(names):
            verdicts[row.number] = Verdict(row)
        elif row.number < start:
            verdicts[row.number] = Verdict(row, Reason.TITLE, _could_be_player(row, layout))
        elif row.is_hidden:
            verdicts[row.number] = Verdict(row, Reason.HIDDEN)
        elif row.cells in repeated or (layout.heading and row.cells == layout.heading.cells):
            verdicts[row.number] = Verdict(row, Reason.UNLIKE, not _is_surely_heading(row))
        elif not any(names):
            nameless.append(row)
        elif not any(name and not is_error(name) for name in names):
            verdicts[row.number] = Verdict(row, Reason.ERROR, True)
        else:
            named.append(row)
    pattern = _Pattern(named, layout.columns, rows)
    verdicts |= {row.number: pattern.judge(row) for row in named}
    verdicts |= {row.number: pattern.judge_nameless(row) for row in nameless}
    return [verdicts[number] for number in sorted(verdicts)]


def _is_surely_heading(row: Row) -> bool:
    found = heading(row.text)
    return not (found and found.may_be_a_name)


def _could_be_player(row: Row, layout: Layout) -> bool:
    """Whether a row above the heading is as full as the heading, with a name in the names' column."""
    name = _name_in(row, layout.columns)
    is_as_full = layout.heading is not None and row.filled == layout.heading.filled
    return is_as_full and is_name_like(name) and not has_label(name) and not any(map(signs, row.cells))


def _name_in(row: Row, columns: Columns) -> str:
    return " ".join(cell for column in columns.of_names if (cell := row.cell(column)))


class _Form(NamedTuple):
    """How a name is written."""

    has_bullet: bool
    has_comma: bool
    has_two_words: bool


def _form(name: str) -> _Form:
    bare = BULLET.sub("", name)
    return _Form(bare != name, "," in bare, " " in bare)


class _Pattern:
    """What the pupils' rows have in common."""

    def __init__(self, named: list[Row], columns: Columns, every_row: list[Row]) -> None:
        self.columns = columns
        self.numbers = {row.number for row in every_row}
        self.names = {row.number: _name_in(row, columns) for row in named}
        self.signs = {number: signs(BULLET.sub("", name)) for number, name in self.names.items()}
        plain = [row for row in named if is_name_like(self.names[row.number]) and not self.signs[row.number]]
        # In a list of teams, such as "Group 1", those are the players.
        self.has_plain_names = bool(plain) and 4 * len(plain) >= len(named)
        typical = plain if self.has_plain_names else named
        self.usual_signs = {
            sign for sign in Sign if most([sign in self.signs[row.number] for row in typical])
        }
        self.usual_shapes = self._usual_shapes(typical)
        forms = [_form(self.names[row.number]) for row in typical]
        self.usual_form = [most(feature, USUAL) for feature in zip(*forms, strict=True)]
        self.first_words = Counter(name.split()[0] for name in self.names.values())
        alike = [row for row in typical if not self._is_sparse(row) and not self._lacks_form(row)]
        self.first = alike[0].number if alike else 0
        self.last = alike[-1].number if alike else 0
        self.is_unbroken = all(number in self.numbers for number in range(self.first, self.last))
        # Where a sub-heading stands above the first pupil, rows that are filled like it are sub-headings too.
        self.sub_headings = [
            _filled(row) for row in named if row.number < self.first and self._is_sparse(row)
        ]

    def _usual_shapes(self, rows: list[Row]) -> dict[int, Shape]:
        """The columns beside the names that are nearly always filled, each with what it is filled with."""
        usual = {}
        for column in range(max((len(row.cells) for row in rows), default=0)):
            shapes = [shape(row.cell(column)) for row in rows if row.cell(column)]
            if column not in (*self.columns.of_names, *self.columns.optional) and len(shapes) > len(rows) / 2:
                usual[column] = Counter(shapes).most_common(1)[0][0]
        return usual

    def _misfits(self, row: Row) -> int:
        """How many of the usual columns are empty here, or have a number for words, or words for a number."""
        return sum(
            not row.cell(column) or {shape(row.cell(column)), usual} == {Shape.NUMBER, Shape.WORDS}
            for column, usual in self.usual_shapes.items()
        )

    def _is_sparse(self, row: Row) -> bool:
        return 2 * self._misfits(row) > len(self.usual_shapes)

    def _lacks_form(self, row: Row) -> bool:
        """Whether the name lacks a number, a comma or a second word that the others have."""
        form = _form(self.names[row.number])
        return any(usual and not own for usual, own in zip(self.usual_form, form, strict=True))

    def _stands_apart(self, row: Row) -> bool:
        """Whether it is above the pupils, or below them after an empty row."""
        if row.number > self.last:
            return any(number not in self.numbers for number in range(self.last, row.number))
        return row.number < self.first

    def judge(self, row: Row) -> Verdict:
        name = self.names[row.number]
        reason = Reason.TITLE if row.number < self.first else Reason.UNLIKE
        odd_signs = self.signs[row.number] - self.usual_signs
        if is_nobody(name):
            return Verdict(row, Reason.UNLIKE)
        if self.usual_shapes and not self._misfits(row) and odd_signs <= {Sign.KNOWN_WORDS}:
            return Verdict(row, None, bool(odd_signs))  # a child may be called Sum
        if odd_signs:
            is_sure = self._is_sparse(row) or bool(odd_signs & {Sign.COLON, Sign.DATE, Sign.COMMENT})
            return Verdict(row, reason, is_name_like(name) or not is_sure)
        if self.has_plain_names and not is_name_like(name):
            return self._judge_odd_name(row, reason)
        return self._judge_plain_name(row, reason)

    def _judge_odd_name(self, row: Row, reason: Reason) -> Verdict:
        """For a name with digits or signs in it, among plain ones."""
        name = BULLET.sub("", self.names[row.number])
        is_namesake = re.fullmatch(r"\D+ \d", name) and self.first_words[name.split()[0]] > 1  # Mia 2
        if is_namesake or (not re.search(r"\d", name) and name.count(" ") < 4):
            return Verdict(row)
        is_outside = not self.first < row.number < self.last
        is_short_of_cells = self._is_sparse(row) and (is_outside or self._misfits(row) > 1)
        if is_short_of_cells or (" " in name and self._stands_apart(row) and not self.usual_shapes):
            return Verdict(row, reason, True)
        return Verdict(row, None, self._is_sparse(row) or not self.usual_shapes)

    def _judge_plain_name(self, row: Row, reason: Reason) -> Verdict:
        """To lose a child is worse than to print a title, so a name goes only for several reasons at once."""
        name = self.names[row.number]
        is_apart = self._stands_apart(row)
        lacks_form = self._lacks_form(row)
        if self._is_sparse(row):
            is_sub_heading = _filled(row) in self.sub_headings
            has_cause = has_label(name) or (lacks_form and self._misfits(row) > 1)
            if has_cause and (is_apart or is_sub_heading):
                return Verdict(row, reason, True)
            return Verdict(row, None, has_cause or is_apart or self._misfits(row) > 1)
        if self.usual_shapes:
            return Verdict(row)
        lacks_bullet = self.usual_form[0] and not _form(name).has_bullet
        is_at_top = row.number <= self.first < self.last
        if (lacks_bullet and is_apart) or (is_at_top and has_label(name) and not self.usual_signs):
            return Verdict(row, Reason.TITLE if is_at_top else reason, True)
        return Verdict(row, None, lacks_bullet or (lacks_form and is_apart) or self._is_cut_off(row))

    def _is_cut_off(self, row: Row) -> bool:
        """Whether this is the first or last row, with the only empty row of a long list beside it."""
        inner = {
            self.first: range(self.first + 1, self.last),
            self.last: range(self.last - 1, self.first, -1),
        }
        between = inner.get(row.number, range(0))
        gaps = [number for number in between if number not in self.numbers]
        return len(self.names) > 5 and bool(gaps) and gaps == list(between[: len(gaps)])

    def judge_nameless(self, row: Row) -> Verdict:
        if self._is_sparse(row) and not any(row.cell(column) for column in self.columns.optional):
            return Verdict(row, Reason.TITLE if row.number < self.first else Reason.UNLIKE)
        # A form may have more numbered rows than the class has children.
        return Verdict(
            row, Reason.NO_NAME, any(shape(cell) in (Shape.WORDS, Shape.CODE) for cell in row.cells)
        )


def _filled(row: Row) -> list[bool]:
    return [bool(cell) for cell in row.cells]
