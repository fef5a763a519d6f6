"""The kit's way of naming players, cards and squares, and of putting a picture into words."""

from collections.abc import Iterable, Mapping
from unicodedata import east_asian_width

from msgspec.structs import replace

from pnp.engine.board import PLAYERS, SPACES, Numbering, Player, Space
from pnp.i18n import greek
from pnp.i18n.filling import WORD_JOINER, Noun, Printed, Value
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import Words, isolated, left_to_right
from pnp.rulebook.pictures import (
    CardBoard,
    Diagram,
    DiagramPart,
    Hand,
    PlayingCard,
    Shown,
    TileBoard,
    Trick,
    suit_paint,
)

_NAMED_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SIGNS = {"hearts": "♥", "spades": "♠", "diamonds": "♦", "clubs": "♣"}
_SQUARES = (
    "top_left",
    "top",
    "top_right",
    "left",
    "centre",
    "right",
    "bottom_left",
    "bottom",
    "bottom_right",
)


def _unbroken(name: str) -> str:
    """A line may end after any Chinese or Japanese character, but should not within a short name."""
    wide = len(name) <= 6 and all(east_asian_width(character) == "W" for character in name)
    return WORD_JOINER.join(name) if wide else name


def _picked_out(form: Rich, color: str) -> Rich:
    """A form's bold part is the name itself; with none, all of it is."""
    whole = not any(run.bold for run in form)
    return tuple(replace(run, bold=True, color=color) if whole or run.bold else run for run in form)


class Narrator:
    """It looks a player up in `names` and `grammars` only when it is asked about them."""

    def __init__(
        self,
        words: Words,
        names: Mapping[Player, str],
        suits: Mapping[Player, str] | None = None,
        grammars: Mapping[Player, str] | None = None,
    ) -> None:
        self.words = words
        self.say = words.say
        self._names = names
        self._suits = {} if suits is None else suits
        self._grammars = {} if grammars is None else grammars
        self._nouns: dict[Player | PlayingCard, Noun] = {}

    def with_suits(self, suits: Mapping[Player, str]) -> "Narrator":
        """For a game in which each player has a suit, and is called by it."""
        return Narrator(self.words, self._names, suits, self._grammars) if suits else self

    def _apart(self, text: str) -> str:
        return isolated(text) if self.words.rtl or not text.isascii() else text

    def _letter_apart(self, form: Rich) -> Rich:
        """Or else, in right-to-left text, an X takes the number after it along."""
        return tuple(replace(run, text=self._apart(run.text)) if run.text in PLAYERS else run for run in form)

    def name(self, player: Player) -> Noun:
        if player not in self._nouns:
            self._nouns[player] = self._name(player)
        return self._nouns[player]

    def has_name(self, player: Player) -> bool:
        """Whether the user gave this player a name."""
        return bool(self._names[player])

    def _name(self, player: Player) -> Noun:
        suit = self._suits.get(player)
        color = suit_paint(suit) if suit else player.lower()
        typed = self._names[player]
        sign = _SIGNS[suit] if suit else player
        bare = (Run(self._apart(_unbroken(typed or sign)), bold=True, color=color),)
        if typed:
            grammar = self._grammars.get(player, "")
            if not grammar and self.words.lang.partition("-")[0] == "el":
                grammar = greek.grammar_of(typed)
            given = self.words.noun("name.given", name=Noun(bare, {}, grammar))
            return Noun(bare, given.forms if given else {}, grammar)
        own = self.words.noun(f"name.{suit or player.lower()}")
        if own is None:
            return Noun(bare, {})
        forms = {label: self._letter_apart(_picked_out(form, color)) for label, form in own.forms.items()}
        return Noun(forms["name"], forms, own.grammar)

    def index(self, rank: str) -> str:
        return self.words.text(f"card.{_NAMED_RANKS[rank]}") if rank in _NAMED_RANKS else rank

    def card(self, card: PlayingCard) -> Noun:
        """Its suit always shows beside a number, which is then never taken for a space's."""
        if card not in self._nouns:
            self._nouns[card] = self._card(card)
        return self._nouns[card]

    def _card(self, card: PlayingCard) -> Noun:
        color = suit_paint(card.suit)
        text = f"{self.index(card.rank)}{WORD_JOINER}{_SIGNS[card.suit]}"
        sign = (Run(left_to_right(text) if self.words.rtl else text, bold=True, color=color),)
        named = _NAMED_RANKS.get(card.rank)
        if named:
            noun = self.words.noun(f"rank.{named}")
        else:
            # A choice on {card} goes by its number, as Italian's l’8 needs.
            noun = self.words.noun("rank.number", card=Noun(sign, {}, card.rank))
        if noun is None:
            return Noun(sign, {})
        forms = {label: _picked_out(form, color) if named else form for label, form in noun.forms.items()}
        return Noun(sign, forms, noun.grammar)

    def card_with_suit(self, card: PlayingCard) -> Noun:
        """As `card`, but "the Queen" has its suit beside it too."""
        noun = self.card(card)
        if card.rank not in _NAMED_RANKS:
            return noun
        suit = Run(f"\u00a0{_SIGNS[card.suit]}", bold=True, color=suit_paint(card.suit))
        return replace(noun, forms={label: (*form, suit) for label, form in noun.forms.items()})

    def _listed(self, phrases: list[Rich]) -> str:
        return self.words.listed(["".join(run.text for run in phrase) for phrase in phrases])

    def on_spaces(self, spaces: Iterable[Space]) -> str:
        return self._listed([self.say("square.numbered", space=Printed(space)) for space in spaces])

    def on_squares(self, spaces: Iterable[Space], numbering: Numbering) -> str:
        """On a board that shows no numbers."""
        positions = sorted(map(numbering.index, spaces))
        return self._listed([self.say(f"square.{_SQUARES[position]}") for position in positions])

    def plays(self, player: Player, card: PlayingCard) -> Rich:
        return self.say("story.plays", player=self.name(player), card=self.card(card))

    def facts(self, diagram: Diagram) -> dict[str, Value]:
        return {
            **{key: self.name(player) for key, player in diagram.players.items()},
            **{key: self.card(card) for key, card in diagram.cards.items()},
            **{key: Printed(number) for key, number in diagram.numbers.items()},
        }

    def describe_card(self, card: PlayingCard) -> str:
        return self.words.text("alt.card", card=self.index(card.rank), suit=self.say(f"card.{card.suit}"))

    def describe(self, pictured: Iterable[DiagramPart]) -> str:
        return plain(
            self.words.sentences([sentence for part in pictured for sentence in self._sentences(part)])
        )

    def _sentences(self, part: DiagramPart) -> list[Rich]:
        say = self.say
        listed = self.words.listed
        match part:
            case Hand(player, cards, secret=False) if cards:
                ranks = listed([self.index(card.rank) for card in cards])
                return [say("alt.hand", player=self.name(player), cards=ranks) if player else (Run(ranks),)]
            case Shown(player, card):
                return [self.plays(player, card)]
            case Trick(cards):
                shown = [Shown(player, card) for player, card in zip(PLAYERS, cards, strict=True) if card]
                return [sentence for one in shown for sentence in self._sentences(one)]
            case TileBoard() | CardBoard() if not any(part.owners):
                return [say("alt.empty_board")]
            case TileBoard():
                held = {
                    player: [str(s) for s in SPACES if part.owners[s - 1] == player] for player in PLAYERS
                }
                return [
                    say("alt.tiles", player=self.name(p), spaces=listed(held[p])) for p in PLAYERS if held[p]
                ]
            case CardBoard():
                squares = [self._square(part, space) for space in part.numbering]
                return [
                    say("alt.row", number=n + 1, squares=listed(squares[3 * n : 3 * n + 3])) for n in range(3)
                ]
        return []

    def _square(self, board: CardBoard, space: int) -> str:
        owner = board.owners[space - 1]
        top = board.tops[space - 1]
        if owner and top:
            return f"{self.index(top.rank)} ({plain(self.name(owner).bare)})"
        return self.words.text("alt.empty")
