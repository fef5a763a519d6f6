"""From TOML text to tables: as people type it, within limits, and with a fix for each slip."""

import re
from typing import Any

from pnp.errors import Location, PnpError

MAX_DEPTH = 24  # tables within tables
MAX_VALUES = 100_000  # keys, tables and list items together
MAX_BARE = 1000  # characters in a number, or a key without quotes

# Each may run to the end of its line or of the file, so that one pass is enough.
_STRINGS_AND_COMMENTS = "|".join(
    [
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*'?",
        r"#.*",
    ]
)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    import tomllib

    mended = keep_backslashes(text) if "\\" in text else text
    _check_size(mended, source)
    too_deep = Location(source).error("lists or tables are nested too deeply.", "Flatten them.")
    try:
        table = tomllib.loads(mended)
    except tomllib.TOMLDecodeError as broken:
        raise _syntax_error(str(broken), text, source) from None
    except RecursionError:
        raise too_deep from None
    if _depth(table) > 2 * MAX_DEPTH:  # each table may be in a list
        raise too_deep
    return table


def comments_in(text: str) -> list[str]:
    return [found.rstrip() for found in re.findall(_STRINGS_AND_COMMENTS, text) if found[0] == "#"]


def _check_size(text: str, source: str) -> None:
    """Comes before the parser, whose time and memory grow with the square of a key's dots."""
    if len(text) < MAX_BARE:
        return
    bare = re.sub(_STRINGS_AND_COMMENTS, lambda found: "\n" * found[0].count("\n"), text)
    if sum(map(bare.count, ".=,[{")) > MAX_VALUES:
        raise Location(source).error(f"there are over {MAX_VALUES:,} keys and values.", "Remove some.")
    for word in re.finditer(r"[^=,\[\]{}\n]+", bare):
        if word[0].count(".") > MAX_DEPTH:
            cause, fix = f"tables are nested over {MAX_DEPTH} deep.", "Use a key with fewer dots."
        elif len(word[0].strip()) > MAX_BARE:
            cause, fix = f"a key or a number is too long: over {MAX_BARE:,} characters.", "Shorten it."
        else:
            continue
        line = bare.count("\n", 0, word.start()) + 1
        raise Location(source, f"line {line}").error(cause, fix)


def _depth(table: dict[str, Any]) -> int:
    depth = 0
    level: list[Any] = [table]
    while level:
        values = (value for each in level for value in (each.values() if isinstance(each, dict) else each))
        level = [value for value in values if isinstance(value, dict | list)]
        depth += 1
    return depth


def keep_backslashes(text: str) -> str:
    r"""In "art\tom.png" the \t is a Windows separator, not a tab."""

    def doubled(path: re.Match[str]) -> str:
        return re.sub(r"\\u[0-9a-fA-F]{4}|\\\\?", lambda m: m[0] if len(m[0]) > 1 else "\\\\", path[0])

    keys = r"\b(?:art|file|files|output|theme|extends|example)"
    one, several = r'"(?!text:)[^"\n]*"', r"\[(?:(?!=[ \t]*\[)[^\]]){0,5000}+\]"
    return re.sub(rf"(?i){keys}[ \t]*=[ \t]*(?:{one}|{several})", doubled, text)


def _syntax_error(message: str, text: str, source: str) -> PnpError:
    lines = text.split("\n")
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", message)
    number = int(found[1]) if found and found[1] else len(lines)
    line = lines[number - 1]
    if re.search("[“”‘’„«»]", line):
        fix = 'Replace the curly quotes with straight ones (").'
    elif "\u00a0" in line:
        fix = "Replace the no-break space on this line with an ordinary one."
    elif "overwrite" in message or "twice" in message:
        fix = "This key or heading is there twice. Remove one."
    elif "\\" in line:
        fix = "Write / or \\\\ instead of a single backslash."
    elif bare := re.fullmatch(r"\s*([\w.-]{1,200})\s*=\s*([^\"'\[{\s][^\"]{0,60}?)\s*", line):
        value = bare[2].lower() if bare[2].lower() in ("true", "false") else f'"{bare[2]}"'
        fix = f"Write {bare[1]} = {value}."
    else:
        fix = 'Write each setting as key = "value", and close every quote and bracket.'
    cause = (message.replace(found[0], "") if found else message)[:200]
    return Location(source, f"line {number}").error(f"not valid TOML ({cause}).", fix)
