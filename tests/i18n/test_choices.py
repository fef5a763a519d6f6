"""Words that agree with a number or a name, and texts that an older catalogue lacks."""

import re
from pathlib import Path

import pytest
from reading import build, text_of

from pnp.errors import Location, PnpError
from pnp.i18n.choices import chosen, msgid
from pnp.i18n.filling import Noun
from pnp.i18n.markup import Run, plain
from pnp.i18n.words import Words
from pnp.project.texts import texts_to_translate
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import PlayingCard
from pnp.sources.markdown import read_markdown
from pnp.sources.values import Text

HERE = Location("test")
LASTS = "Play {rounds|# round|# rounds} with {hand} {hand|card|cards}."
LASTS_ID = "Play {rounds} rounds with {hand} cards."


def words_with(folder, lang, entries):
    """`entries` maps an English text, or a message's key and text, to its translation."""
    lines = []
    for key, translation in entries.items():
        context, english = key if isinstance(key, tuple) else ("", key)
        lines += [f'msgctxt "{context}"'] if context else []
        lines += [f'msgid "{english}"', f'msgstr "{translation}"', ""]
    (folder / "locales").mkdir(exist_ok=True)
    (folder / "locales" / f"{lang}.po").write_text("\n".join(lines), encoding="utf-8")
    return Words(lang, folder)


def write_template(folder, name, text):
    path = folder / "templates" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def said(words, english, **facts):
    return plain(words.render(english, facts, HERE))


def named(name, grammar=""):
    return Noun((Run(name),), {}, grammar)


def test_each_count_of_a_paragraph_chooses_its_own_word(tmp_path):
    english = Words("en", tmp_path)
    assert said(english, LASTS, rounds=1, hand=4) == "Play 1 round with 4 cards."
    assert said(english, LASTS, rounds=2, hand=1) == "Play 2 rounds with 1 card."
    russian = "{rounds} {rounds|раунд|раунда|раундов}, {hand|# карта|# карты|# карт}"
    words = words_with(tmp_path, "ru", {LASTS_ID: russian})
    assert said(words, LASTS, rounds=1, hand=4) == "1 раунд, 4 карты"
    assert said(words, LASTS, rounds=4, hand=13) == "4 раунда, 13 карт"
    assert said(words, LASTS, rounds=6, hand=21) == "6 раундов, 21 карта"


def test_a_translation_made_before_the_english_had_choices_still_prints(tmp_path):
    words = words_with(tmp_path, "sv", {LASTS_ID: "Spela {rounds} ronder med {hand} kort."})
    assert said(words, LASTS, rounds=6, hand=6) == "Spela 6 ronder med 6 kort."


def test_a_form_for_one_exact_number_may_spell_it_out(tmp_path):
    words = words_with(tmp_path, "ja", {LASTS_ID: "{rounds|# kai|1: ichido}, {hand} mai"})
    assert said(words, LASTS, rounds=1, hand=5) == "ichido, 5 mai"
    assert said(words, LASTS, rounds=3, hand=5) == "3 kai, 5 mai"


@pytest.mark.parametrize(
    ("grammar", "expected"),
    [("", "Sam gagne, ravi."), ("feminine", "La Sam gagne, ravie."), ("plural", "Les Sam gagnent, ravis.")],
)
def test_a_sentence_agrees_with_a_name(tmp_path, grammar, expected):
    french = "{x||feminine: La|plural: Les} {x} {x|gagne|plural: gagnent}, ravi{x||feminine: e|plural: s}."
    words = words_with(tmp_path, "fr", {"{x} wins.": french})
    assert said(words, "{x} {x|wins|plural: win}.", x=named("Sam", grammar)) == expected


def test_the_article_of_a_typed_name_follows_its_grammar(tmp_path):
    given = "{name||feminine: η|masculine: ο} {name} | acc: {name||feminine: την|masculine: τον} {name}"
    words = words_with(tmp_path, "el", {("name.given", "{name}"): given})
    narrator = Narrator(words, {"X": "Anna", "O": "Kim"}, grammars={"X": "feminine"})
    forms = [plain(narrator.name(player).forms[form]) for player in "XO" for form in ("name", "acc")]
    assert forms == ["η Anna", "την Anna", "Kim", "Kim"]


def test_a_sentence_agrees_with_the_grammar_in_a_cards_entry(tmp_path):
    queen = PlayingCard("Q", "hearts")
    entries = {
        ("rank.queen", "the **Queen**"): "damen | grammar: feminine",
        "Play {card}.": "{card|den|feminine: hon} {card:name}.",
    }
    words = words_with(tmp_path, "sv", entries)
    assert said(words, "Play {card}.", card=Narrator(words, {}).card(queen)) == "hon damen."
    words = words_with(tmp_path, "sv", {("rank.queen", "the **Queen**"): "damen | grammar: female"})
    with pytest.raises(PnpError, match='queen: unknown grammar "female"'):
        Narrator(words, {}).card(queen)


@pytest.mark.parametrize(
    ("translation", "cause"),
    [
        ("{rounds} {rounds|раунд|раундов} {hand}", "has 2 forms without a label"),
        ("{rounds} {rounds|раунд|female: раундов} {hand}", 'unknown label "female"'),
        ("{rounds} {rounds|1: раунд} {hand}", "only forms with labels"),
        ("{rounds} {round|а|б|в} {hand}", "unknown placeholder"),
        ("{rounds|а|plural: б} {hand}", "{rounds} is missing"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_line(tmp_path, translation, cause):
    with pytest.raises(PnpError) as error:
        words_with(tmp_path, "ru", {LASTS_ID: translation})
    assert cause in error.value.problem.cause
    assert error.value.problem.key == "line 2"


@pytest.mark.parametrize("forms", ["klar|klara", "klar|plural klara"])
def test_a_name_with_two_unlabelled_forms_is_refused(tmp_path, forms):
    with pytest.raises(PnpError, match=r"line 3: the choice for \{player\} has 2 forms.*For a name"):
        words_with(tmp_path, "sv", {("own.done", "{player} is done."): f"{{player}} är {{player|{forms}}}."})


def test_a_choice_with_no_subject_is_shown_how_to_start(tmp_path):
    with pytest.raises(PnpError, match="A choice starts with what it agrees with"):
        words_with(tmp_path, "sv", {LASTS_ID: "{rounds} {omgång|omgångar} {hand}"})


def test_an_optional_message_is_left_out_and_a_reworded_one_keeps_its_translation(tmp_path):
    write_template(
        tmp_path,
        "messages.toml",
        'own.extra = { text = "Extra.", optional = true }\nown.new = { text = "New.", was = ["Older."] }',
    )
    words = words_with(tmp_path, "sv", {("own.new", "Older."): "Äldre."})
    assert plain(words.sentences([words.say("own.extra"), words.say("own.new")])) == "Äldre."
    assert not words.has("own.extra")
    assert not words.missing
    assert Words("en", tmp_path).text("own.extra") == "Extra."


def test_an_optional_paragraph_is_left_out_and_a_reworded_one_keeps_its_translation(tmp_path):
    text = "<!-- Optional -->\n<!-- Note: Why. -->\nExtra.\n\n<!-- Was: Old. -->\nNew.\n\nNeeded.\n"
    write_template(tmp_path, "rules/own.md", text)
    blocks = read_markdown(Text("own", HERE), None, tmp_path, {}).blocks
    words = words_with(tmp_path, "sv", {"Old.": "Gammal."})
    assert [plain(words.paragraph(block, {}, HERE)) for block in blocks] == ["", "Gammal.", "Needed."]
    assert list(words.missing) == [("", "Needed.")]
    assert blocks[0].note == "Why."


def test_no_shipped_english_gives_a_plural_name_a_singular_verb(tmp_path):
    players = "player|winner|leader|follower|rival|x|o|first_player|second_player"
    texts = [source.text for source in texts_to_translate(tmp_path).values()]
    plural = [chosen(text, lambda choice: choice.for_grammar("plural")) for text in texts]
    assert sum(text != msgid(source) for text, source in zip(plural, texts, strict=True)) > 30
    straight_after = rf"\{{({players})\}}( already| now| then)? (?!pass\b|miss\b|as\b)\w+s\b"
    later = rf"^\{{({players})\}} [^.]*\b(and|but|so) (?!pass\b)\w+s\b"
    assert [text for text in plural if re.search(f"{straight_after}|{later}", text)] == []


def test_grammar_setting_reaches_the_printed_sentences():
    settings = "tiles.x = { name = 'Unicorns', grammar = 'plural' }\ntiles.o.name = 'Ben'"
    text = text_of(build(settings, game="royal", only="rules,walkthrough"))
    assert "Unicorns start," in text and re.search(r"Unicorns (play|cover) ", text)
    assert re.search(r"Ben (plays|covers) ", text)
    assert not re.search(r"Unicorns (plays|covers|wins|holds|threatens)", text)


def test_italian_article_follows_the_number_on_the_card():
    narrator = Narrator(Words("it", Path.cwd()), {"X": "", "O": ""})
    said = [plain(narrator.card(PlayingCard(rank, "hearts")).form("name")) for rank in ("7", "8")]
    assert said == ["il 7♥", "l’8♥"]
