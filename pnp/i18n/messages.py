"""The English messages: every printed word that is not in the rules' Markdown."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pnp.cache import cached_on_disk
from pnp.errors import Location
from pnp.i18n.choices import msgid
from pnp.i18n.markup import check_placeholders, placeholders
from pnp.i18n.retired import first_sections
from pnp.inputs.paths import SHIPPED, listing, shown, user_path
from pnp.inputs.reading import read_text
from pnp.inputs.tracking import Signature, track
from pnp.sources import values
from pnp.sources.toml import Node, check, read_toml


class Message(Struct, frozen=True):
    location: Location
    text: Annotated[str, values.wording]
    plural: Annotated[str, values.wording] = ""
    note: Annotated[str, values.wording] = ""
    was: Annotated[tuple[str, ...], values.list_of(values.wording, commas=False)] = ()  # in earlier releases
    was_key: Annotated[str, values.wording] = ""  # its key in an earlier release
    recheck: Annotated[bool, values.switch] = False  # a translation of `was` prints, but needs renewing
    optional: Annotated[bool, values.switch] = False  # left out of a kit whose catalogue lacks it

    @property
    def msgid(self) -> str:
        return msgid(self.text)

    def earlier_keys(self, key: str) -> tuple[tuple[str, str], ...]:
        """The entries under which older catalogues have it."""
        earlier = [(key, english) for english in self.was]
        if self.was_key:
            earlier += [(self.was_key, english) for english in (self.msgid, *self.was)]
        return tuple(earlier)

    @property
    def placeholders(self) -> set[str]:
        return placeholders(self.text) | placeholders(self.plural)


class Messages(Struct, frozen=True, eq=False):
    by_key: dict[str, Message]
    meanings: dict[str, str]  # of each placeholder, for translators


def load_messages(project: Path) -> Messages:
    paths = [*_files_in(SHIPPED), *_files_in(user_path("templates", project))]
    return _merged(tuple((path, state) for path in paths if (state := track(path))))


def _files_in(templates: Path) -> list[Path]:
    """Besides the one file, there may be a folder of them, where a new game can keep its own."""
    return [user_path("messages.toml", templates), *listing(user_path("messages", templates), ".toml")]


@lru_cache(maxsize=4)
def _merged(files: tuple[tuple[Path, Signature], ...]) -> Messages:
    shipped = [path for path, _ in files if path.is_relative_to(SHIPPED)]
    own = [path for path, _ in files if path not in shipped]
    given = "".join(shown(path) + read_text(path) for path in shipped).encode()
    ours = cached_on_disk("messages", given, Messages, lambda: _added(shipped, Messages({}, {})))
    return _added(own, ours) if own else ours


def _added(paths: list[Path], ours: Messages) -> Messages:
    """The shipped messages, as these files reword them and add to them."""
    shipped = ours.by_key
    by_key = dict(shipped)
    meanings = dict(ours.meanings)
    renamed = {message.was_key: key for key, message in shipped.items() if message.was_key}
    for path in paths:
        for section, table in read_toml(path, path.parent).table().items():
            for name, node in table.table().items():
                key = renamed.get(f"{section}.{name}", f"{section}.{name}")
                if section == "placeholders":
                    meanings[name] = values.wording(node)
                elif shipped and key not in shipped and section in first_sections():
                    known = [k.partition(".")[2] for k in shipped if k.startswith(f"{section}.")]
                    raise node.location.unknown("message", name, known)
                else:
                    by_key[key] = _message(node, shipped.get(key))
    return Messages(by_key, meanings)


def _message(node: Node, shipped: Message | None) -> Message:
    message = (
        check(Message, node) if isinstance(node.value, dict) else Message(node.location, values.wording(node))
    )
    if shipped is None:
        return message
    has_same_plural = msgid(message.plural) in ("", msgid(shipped.plural))
    if message.text in shipped.was or (message.text == shipped.msgid and has_same_plural):
        return shipped  # an old copy that the user never changed
    for text in (message.text, message.plural):
        check_placeholders(text, shipped.placeholders, node.location)
    if message.plural and not shipped.plural:
        raise node.location.error("this message has no number to choose a plural by.", "Remove `plural`.")
    plural = message.plural or (message.text if shipped.plural else "")
    return replace(message, plural=plural, note=message.note or shipped.note, was_key=shipped.was_key)
