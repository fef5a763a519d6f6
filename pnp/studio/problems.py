"""Errors and warnings as the page shows them: beside a control, and in the user's language if common."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec import Struct

from pnp.errors import Kind, Problem
from pnp.project.classroom import LIST_SUFFIXES
from pnp.sources.toml import plain_key
from pnp.studio.project_file import NAME

# The studio's own message for each common problem. It has pnp's English beneath it, for the details.
_BY_KIND = {
    Kind.NO_FONT: "problem.no_font",
    Kind.BLURRY: "problem.blurry",
    Kind.TOO_LONG: "problem.too_long",
    Kind.DOES_NOT_FIT: "problem.no_room",
    Kind.UNTRANSLATED: "problem.untranslated",
}
_ERRORS_BY_CONTROL = {
    r".*\.art": "problem.picture",
    r"players|class\..*": "problem.list",
    r"copies": "problem.copies",
    r"rules\..*|preset\..*": "problem.rules",
    r"words\..*": "problem.placeholders",
}


class Shown(Struct, frozen=True):
    control: str  # empty where no control can mend it
    level: str  # error, warning, or reminder for what need not be in view
    place: str
    text: str  # in English
    message: str  # the key of the studio's message, if there is one


class Refused(Exception):
    """A change was not saved."""

    def __init__(self, reason: Shown) -> None:
        self.reason = reason


def refusal(control: str, message: str) -> Refused:
    """For a reason that only the studio has."""
    return Refused(Shown(control, "error", "", "", message))


def control_of_key(key: str, controls: Collection[str]) -> str:
    key = plain_key(key).partition("[")[0]
    key = re.sub(r"^(tiles\.\w|cover|board)\.(focus|zoom|fit|background)$", r"\1.art", key)
    if key == "example":
        return "seed"
    if key in controls:
        return key
    return "players" if key.startswith("class.") else ""


def control_of(problem: Problem, controls: Collection[str], files: Mapping[Path, str]) -> str:
    """`files` has the control that chose each file. Empty where no control can mend the problem."""
    if problem.file.lower() == NAME:
        return control_of_key(problem.key, controls)
    if problem.file.lower().endswith(".po"):
        return "lang"
    here = os.path.abspath(problem.file)
    return next((control for path, control in files.items() if here == os.path.abspath(path)), "")


def error_message(problem: Problem, control: str) -> str:
    """The message for an error in this control's own value."""
    if problem.kind in _BY_KIND:
        return _BY_KIND[problem.kind]
    for pattern, message in _ERRORS_BY_CONTROL.items():
        if re.fullmatch(pattern, control):
            return message
    return "problem.file" if problem.file.lower().endswith((".toml", ".po", ".md")) else ""


def shown_error(problem: Problem, control: str, message: str) -> Shown:
    return Shown(control, "error", _place(problem, control), _text(problem.cause, problem.fix), message)


def shown_warning(problem: Problem, control: str) -> Shown:
    level = "reminder" if problem.kind in (Kind.UNTRANSLATED, Kind.NOTE) else "warning"
    # The fix for these is a command, and the studio has the Words tab instead.
    fix = "" if problem.kind is Kind.UNTRANSLATED else problem.fix
    message = _BY_KIND.get(problem.kind, "")
    return Shown(control, level, _place(problem, control), _text(problem.cause, fix), message)


def shown_warnings(controls: Mapping[Problem, str], has_rows_left_out: bool) -> list[Shown]:
    """The class's table shows how its list was read, so all doubts about that become one message."""
    shown = []
    doubts = []
    # A picture is warned of once, for the largest size that it prints in.
    blurry = (warning for warning in controls if warning.kind is Kind.BLURRY)
    worst = {warning.file: warning for warning in sorted(blurry, key=lambda warning: warning.needed)}
    for warning, control in controls.items():
        if warning.kind is Kind.BLURRY:
            if warning is worst[warning.file]:
                shown.append(shown_warning(warning, control))
        elif control != "players" or not warning.file.lower().endswith(LIST_SUFFIXES):
            shown.append(shown_warning(warning, control))
        elif warning.kind is not Kind.NOTE:
            doubts.append(shown_warning(warning, control))
    if doubts:
        text = "\n".join(f"{doubt.place}: {doubt.text}" for doubt in doubts)
        message = "class.check" if has_rows_left_out else "class.check_names"
        shown.append(Shown("players", "warning", "", text, message))
    return shown


def _place(problem: Problem, control: str) -> str:
    """Beside its control, a setting needs no file or key."""
    if problem.file.lower() == NAME and control and not problem.key.startswith("line"):
        return ""
    return ", ".join(filter(None, (problem.file, problem.key)))


def _text(cause: str, fix: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]} {fix}".strip().replace("`", "")
