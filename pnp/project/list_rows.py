"""Which rows of a class list are players. A pupil's row is known by its likeness to the others."""

import re
from collections import Counter
from enum import Enum
from typing import NamedTuple

from pnp.project.classroom import ClassSettings
from pnp.project.list_cells import BULLET, Shape, Sign, is_blank, is_error, is_name_like, most, shape, signs
from pnp.project.list_columns import Columns, Layout
from pnp.project.list_words import (
    has_adults_title,
    has_label,
    heading,
    is_common_name,
    is_nobody,
    is_staff,
    labels_in,
)
from pnp.sources.spreadsheet.rows import Row

USUAL = 0.65  # of the pupils' rows have it, so it is expected of each
NEARLY_ALL = 0.87
MIN_WORD = 3  # letters. Anything shorter is a code or a grade.
MAX_SHORT_LIST = 4  # names. In a list this short, an empty row says nothing.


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
    excerpt: str = ""  # what a warning quotes, if not the whole row


def judge_rows(rows: list[Row], layout: Layout, settings: ClassSettings) -> list[Verdict]:
    """A verdict on each row but the heading."""
    start = layout.heading.number if layout.heading else 0
    # A long report repeats its title and its heading on each page.
    repeated = [row.cells for row in rows if row.number <= start and not _could_be_player(row, layout)]
    verdicts: dict[int, Verdict] = {}
    named = []
    nameless = []
    # Where players are known by numbers, 0 is one of them.
    has_words = any(is_name_like(_name_in(row, layout.columns)) for row in rows if row.number > start)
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
        elif not any(names) or (has_words and all(map(is_blank, names))):
            nameless.append(row)
        elif not any(name and not is_error(name) for name in names):
            verdicts[row.number] = Verdict(row, Reason.ERROR, True)
        else:
            named.append(row)
    pattern = _Pattern(named, layout, rows)
    verdicts |= {row.number: pattern.judge(row) for row in named}
    players = [row for row in named if verdicts[row.number].reason is None]
    for row in (*_titled_adults(players, layout.columns), *_half_named(players, layout.columns)):
        verdicts[row.number] = Verdict(row, None, True)
    for row, cell in _exceptions(players, layout.columns):
        verdicts[row.number] = Verdict(row, None, True, f"{_name_in(row, layout.columns)}, {cell}")
    verdicts |= {row.number: pattern.judge_nameless(row) for row in nameless}
    return [verdicts[number] for number in sorted(verdicts)]


def _exceptions(players: list[Row], columns: Columns) -> list[tuple[Row, str]]:
    """The rows, each with its cell, that say "Teacher", or another word where nearly all have the same."""
    found = []
    for column in range(max((len(row.cells) for row in players), default=0)):
        if column in (*columns.of_names, *columns.optional):
            continue
        usual, count = Counter(row.cell(column) for row in players).most_common(1)[0]
        if usual.isalpha() and len(usual) >= MIN_WORD and count >= NEARLY_ALL * len(players):
            found += [(row, row.cell(column)) for row in players if row.cell(column) not in (usual, "")]
        staff = [(row, row.cell(column)) for row in players if is_staff(row.cell(column))]
        if len(staff) < len(players):
            found += staff
    return found


def _titled_adults(players: list[Row], columns: Columns) -> list[Row]:
    """Such as "Mrs Kay", unless it is a list of adults."""
    titled = [row for row in players if has_adults_title(_name_in(row, columns))]
    return titled if 2 * len(titled) <= len(players) else []


def _half_named(players: list[Row], columns: Columns) -> list[Row]:
    """Those with no first name, above or below all who have one. A gradebook puts its labels there."""
    if columns.first is None or columns.last is None:
        return []
    whole = [row.number for row in players if row.cell(columns.first) or row.cell(columns.preferred)]
    return [row for row in players if whole and not whole[0] <= row.number <= whole[-1]]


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
    ends_with_capital: bool  # where its script has capitals


def _form(name: str) -> _Form:
    bare = BULLET.sub("", name)
    return _Form(
        bare != name,
        "," in bare,
        " " in bare,
        not bare.split()[-1].strip(".").islower() or bare.endswith(")"),
    )


class _Pattern:
    """What the pupils' rows have in common."""

    def __init__(self, named: list[Row], layout: Layout, every_row: list[Row]) -> None:
        self.columns = layout.columns
        self.numbers = {row.number for row in every_row}
        self.names = {row.number: _name_in(row, self.columns) for row in named}
        self.signs = {number: signs(BULLET.sub("", name)) for number, name in self.names.items()}
        plain = [row for row in named if is_name_like(self.names[row.number]) and not self.signs[row.number]]
        # In a list of teams, such as "Group 1", those are the players.
        self.has_plain_names = bool(plain) and 4 * len(plain) >= len(named)
        typical = plain if self.has_plain_names else named
        self.usual_signs = {
            sign for sign in Sign if most([sign in self.signs[row.number] for row in typical])
        }
        if not self.has_plain_names:
            self.usual_signs.add(Sign.COUNT)
        self.usual_shapes = self._usual_shapes(typical, layout.heading)
        forms = [_form(self.names[row.number]) for row in typical]
        self.usual_form = _Form(
            *(most([form[at] for form in forms], USUAL) for at in range(len(_Form._fields)))
        )
        self.first_words = Counter(name.split()[0] for name in self.names.values())
        self.labels = Counter(label for row in every_row for label in labels_in(_name_in(row, self.columns)))
        alike = [row for row in typical if not self._is_sparse(row) and not self._lacks_form(row)]
        self.first = alike[0].number if alike else 0
        self.last = alike[-1].number if alike else 0
        # Where a sub-heading stands above the first pupil, rows that are filled like it are sub-headings too.
        above = [row for row in named if row.number < self.first]
        among = [row for row in named if row.number > self.first and self._may_be_sub_heading(row)]
        self.sub_headings = [
            _filled(row)
            for row in above
            if self._may_be_sub_heading(row) and _filled(row) in map(_filled, among)
        ]

    def _usual_shapes(self, rows: list[Row], head: Row | None) -> dict[int, Shape]:
        """The columns beside the names that are nearly always filled, each with what it is filled with."""
        usual = {}
        for column in range(max((len(row.cells) for row in rows), default=0)):
            if head and column and not head.cell(column):
                continue  # a legend or a remark beside the list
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
        """Whether the name lacks a number, a comma, a second word or a capital that the others have."""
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
            is_number = self.has_plain_names and name.isdigit()
            return Verdict(row, None, bool(odd_signs) or is_number)  # a child may be called Sum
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
        lacks_form = self._lacks_form(row)
        is_apart = self._stands_apart(row)
        if self._is_sparse(row):
            is_sub_heading = _filled(row) in self.sub_headings
            is_out_of_line = is_apart or is_sub_heading
            lacks_much = lacks_form and (self._misfits(row) > 1 or self.columns.last is not None)
            is_unlike = is_sub_heading or row.number > self.last or self.usual_form.has_comma
            has_cause = (lacks_much and is_unlike) or self._has_odd_label(row)
            if is_out_of_line and has_cause and not self._has_both_names(row):
                return Verdict(row, reason, True)
            return Verdict(row, None, lacks_form or is_out_of_line or self._misfits(row) > 1)
        if self.usual_shapes:
            return Verdict(row)
        return self._judge_lone_name(row, reason)

    def _has_both_names(self, row: Row) -> bool:
        return sum(bool(row.cell(column)) for column in self.columns.of_names) > 1

    def _has_odd_label(self, row: Row) -> bool:
        return has_label(self.names[row.number]) and not (self.usual_signs or self._has_both_names(row))

    def _may_be_sub_heading(self, row: Row) -> bool:
        lacks_first_name = self.columns.first is not None and not row.cell(self.columns.first)
        return self._is_sparse(row) or (
            self._lacks_form(row) and (lacks_first_name or self._has_odd_label(row))
        )

    def _judge_lone_name(self, row: Row, reason: Reason) -> Verdict:
        """For a list with no other columns to compare."""
        name = self.names[row.number]
        form = _form(name)
        is_apart = self._stands_apart(row)
        is_cut_off = self._is_cut_off(row)
        lacks_bullet = self.usual_form.has_bullet and not form.has_bullet
        is_sub_heading = _filled(row) in self.sub_headings and self._may_be_sub_heading(row)
        if is_sub_heading or (lacks_bullet and is_apart):
            return Verdict(row, reason, True)
        if row.number <= self.first < self.last and self._has_odd_label(row):
            words = [len(other.split()) for number, other in self.names.items() if number > row.number]
            is_title = is_cut_off or is_apart or len(name.split()) > max(words)
            return Verdict(row, Reason.TITLE if is_title else None, True)
        if row.number in (self.first, self.last) and is_common_name(name):
            return Verdict(row, None, True)  # it may be a heading or a total after all
        if self._is_in_series(row):
            return Verdict(row, None, True)
        is_prose = form.has_two_words and self.usual_form.ends_with_capital and not form.ends_with_capital
        return Verdict(
            row, None, lacks_bullet or is_prose or is_cut_off or (is_apart and self._lacks_form(row))
        )

    def _is_in_series(self, row: Row) -> bool:
        """Whether a few rows share a label with this one, as "Group A" does with "Group B"."""
        return any(
            1 < self.labels[label] <= len(self.names) / 2 for label in labels_in(self.names[row.number])
        )

    def _is_cut_off(self, row: Row) -> bool:
        """Whether this is the first or last row of a long list, with the list's only gap beside it."""
        if row.number not in (self.first, self.last) or len(self.names) <= MAX_SHORT_LIST:
            return False
        between = range(self.first + 1, self.last)
        outwards_in = between if row.number == self.first else between[::-1]
        gaps = [number for number in outwards_in if number not in self.numbers]
        return bool(gaps) and gaps == list(outwards_in[: len(gaps)])

    def judge_nameless(self, row: Row) -> Verdict:
        if self._is_sparse(row) and not any(row.cell(column) for column in self.columns.optional):
            return Verdict(row, Reason.TITLE if row.number < self.first else Reason.UNLIKE)
        # A form may have more numbered rows than the class has children.
        return Verdict(
            row, Reason.NO_NAME, any(shape(cell) in (Shape.WORDS, Shape.CODE) for cell in row.cells)
        )


def _filled(row: Row) -> list[bool]:
    return [bool(cell) for cell in row.cells]
