"""A joined sentence says what its plain ones do, and they are printed where it cannot be."""

from pathlib import Path

import pytest
from example_games import example
from reading import build, text_of, write
from sentences import JOINED, english, narrator, read

from pnp.games import GAMES, HouseRules, book
from pnp.i18n.markup import plain
from pnp.i18n.words import Words

NUMBERING = tuple(range(1, 10))


class WithoutJoins(Words):
    """English, as a catalogue that lacks the joined sentences would give it."""

    def say(self, key, /, **facts):
        return () if key in JOINED else super().say(key, **facts)


def paragraphs(game, words):
    story = book(game).tell(example(game, 1), narrator(game, words))
    puzzles = book(game).find_puzzles(1, HouseRules(), NUMBERING, [1, 2, 3])
    answers = [book(game).tell_puzzle(puzzle, narrator(game, words)).answer for puzzle in puzzles]
    return [*(step.text for step in story.steps), *(one for answer in answers for one in answer)]


def facts(sentences):
    found = []
    for said in sentences:
        if said.key == "tricktactoe.led":
            found.append({"key": "puzzle.leads", "player": said.leader, "card": said.lead})
            found.append({"key": "story.plays", "player": said.follower, "card": said.answer})
        else:
            found.append({name: value for name, value in vars(said).items() if name != "printed"})
    return found


@pytest.mark.parametrize("game", GAMES)
def test_plain_sentences_tell_the_same_facts_where_a_joined_one_is_untranslated(game):
    joined = read(game, NUMBERING, *paragraphs(game, english()))
    apart = read(game, NUMBERING, *paragraphs(game, WithoutJoins("en", Path())))
    assert any(said.printed in JOINED for said in joined)
    assert not any(said.printed in JOINED for said in apart)
    assert facts(joined) == facts(apart)


def test_a_joined_sentence_does_not_hide_the_users_wording_of_its_parts():
    def story():
        told = book("royal").tell(example("royal", 1), narrator("royal", Words("en", Path())))
        return " ".join(plain(step.text) for step in told.steps)

    assert "and threatens a line" in story()
    write("templates/messages.toml", 'story.threat = "{player} eyes a line {where}."')
    assert "eyes a line" in story() and "and threatens a line" not in story()


def test_the_key_of_the_tables_explains_the_ring_of_a_capture():
    text = " ".join(text_of(build(game="tricktactoe", only="walkthrough")).split())
    assert "A ring marks a capture." in text
