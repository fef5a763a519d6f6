import gettext
import re
from pathlib import Path

import polib
import pypdfium2
import pytest
from reading import ROOT, build, text_of, write

from pnp.errors import PnpError
from pnp.i18n.catalogue import read_catalogue
from pnp.i18n.editing import OpenCatalogue, Translation
from pnp.i18n.words import Words
from pnp.project.texts import texts_to_translate

pytestmark = pytest.mark.slow

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n\n'
RULES = {"game": "royal", "only": "rules"}
NO_LINE = "You win as soon as you make a line. Covered cards do not count."


def edit(tag, change):
    po = polib.pofile(f"locales/{tag}.po")
    change(po)
    po.save()


def test_new_catalogue_has_all_that_is_printed_with_notes(run):
    assert run("translate", "sv").stdout == f"{Path('locales/sv.po')}\n"
    po = polib.pofile("locales/sv.po")
    for entry in po:
        assert entry.comment and "filled in when" not in entry.comment
        assert all(f"{name}:" in entry.comment for name in re.findall(r"\{\w+\}", entry.msgid))
        entry.msgstr = (
            ""
            if entry.msgid_plural
            else re.sub(r"\{[\w:]+\}|[A-Za-z]", lambda m: m[0] if m[0][0] == "{" else "ж", entry.msgid)
        )
        entry.msgstr_plural = dict.fromkeys(
            entry.msgstr_plural, " ж ".join(re.findall(r"\{\w+\}", entry.msgid))
        )
    po.save()
    text = text_of(build(lang="sv", with_="all", rule="own_space=false,draw=true"))
    assert set(re.findall("[A-Za-z]+", text)) == {"och"}  # the "and" of a list comes from ICU


def test_untranslated_and_fuzzy_entries_fall_back_with_one_warning(run):
    run("translate", "de")

    def spoil(po):
        po.find("Aim").msgstr = ""
        po.find("Your turn").flags.append("fuzzy")

    edit("de", spoil)
    result = run("build", "--lang", "de")
    assert result.stderr.count("warning") == 1 and "2 entries" in result.stderr
    assert all(word in text_of(result.stdout.strip()) for word in ("Aim", "Your turn", "Vorbereitung"))


@pytest.mark.filterwarnings("ignore:.*untranslated")
def test_reworded_rules_are_merged_and_no_work_is_lost(run):
    run("translate", "sv")

    def translate(po):
        po.find("Aim").msgstr, po.find("Aim").tcomment = "Mål", "my note"
        po.find("The board starts empty.").msgstr = "Brädet är tomt."
        po.find(NO_LINE).msgstr = "Din tur"

    edit("sv", translate)
    rules = (ROOT / "templates/rules/royal.md").read_text(encoding="utf-8")
    write(
        "templates/rules/royal.md",
        rules.replace("starts empty", "starts bare").replace(NO_LINE, "Have *fun*."),
    )
    run("translate", "sv")
    po = polib.pofile("locales/sv.po")
    assert (po.find("Aim").msgstr, po.find("Aim").tcomment) == ("Mål", "my note")
    assert (
        po.find("The board starts bare.").fuzzy
        and po.find("The board starts bare.").msgstr == "Brädet är tomt."
    )
    assert "Din tur" in [entry.msgstr for entry in po.obsolete_entries()]
    edit("sv", lambda po: setattr(po.find("Have *fun*."), "msgstr", "Ha *kul*."))
    assert "Ha kul." in text_of(build(lang="sv", **RULES))
    Path("templates/rules/royal.md").unlink()
    run("translate", "sv")
    assert "Din tur" in text_of(build(lang="sv", **RULES))


@pytest.mark.filterwarnings("ignore:.*untranslated")
@pytest.mark.parametrize(
    ("charset", "encoding"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-8", "utf-16"),
        ("ISO-8859-1", "latin-1"),
        ("windows-1252", "cp1252"),
        ("CHARSET", "utf-8"),
    ],
)
def test_catalogue_opens_as_editors_save_it(run, charset, encoding):
    text = (
        HEADER.format(charset)
        + 'msgid "Aim"\nmsgstr ""\n"Vårt "\n"mål"\n\n#~ msgid "Old"\n#~ msgstr "{gammal}"\n'
    )
    write("locales/SV.po", text.replace("\n", "\r\n").encode(encoding))
    assert "Vårt mål" in text_of(build(lang="sv", **RULES))
    run("translate", "sv")
    assert polib.pofile("locales/SV.po").find("Aim").msgstr == "Vårt mål"


TAKES = 'msgctxt "tricktactoe.takes"\nmsgid "{winner} takes space {space}."\nmsgstr '


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            TAKES + '"{winer} tar {space}."',
            'line 7: unknown placeholder "{winer}". Did you mean `{winner}`?',
        ),
        (TAKES + '"{winner} tar."', "line 7: the placeholder {space} is missing"),
        (TAKES + '"{winner} {space} {"', "line 7: a brace has no partner"),
        (TAKES + '"{winner.__class__} {space}"', "line 7: unknown placeholder"),
        (TAKES + "“tar”", "line 7: not a valid line"),
        ('msgid "Aim"\nmsgstr "a"\n\nmsgid "Aim"\nmsgstr "b"', 'line 9: "Aim" is translated twice'),
        ('msgstr "a"', "line 5: not a valid PO file"),
    ],
)
def test_bad_catalogue_is_refused_with_file_and_line(refused, text, said):
    write("locales/sv.po", HEADER.format("UTF-8") + text)
    assert refused(lang="sv").startswith(f"{Path('locales/sv.po')}: {said}")


@pytest.mark.parametrize(
    "rule", ["nplurals=2; plural=n/0;", "nplurals=2; plural=n;", "nplurals=2; plural=exit();"]
)
def test_broken_plural_rule_is_refused(refused, rule):
    write("locales/sv.po", f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n')
    assert "not a working plural rule" in refused(lang="sv")


@pytest.mark.parametrize(
    ("lang", "count", "form"),
    [
        ("en", 1, "1 card left"),
        ("ru", 1, "карту"),
        ("ru", 3, "карты"),
        ("ru", 5, "карт."),
        ("pl", 5, "pozostałych"),
        ("ar", 2, "الورقتين"),
    ],
)
def test_plural_forms_follow_the_language(lang, count, form):
    assert form in Words(lang, Path()).text("tricktactoe.discards", count=count)


def test_catalogue_with_no_plural_header_gets_its_languages_rule():
    english = "Each player discards the {count} card left in hand."
    forms = "".join(f'msgstr[{at}] "{form}"\n' for at, form in enumerate(["one", "few", "many"]))
    write("locales/be.po", f'msgctxt "tricktactoe.discards"\nmsgid "{english}"\nmsgid_plural "s"\n{forms}')
    assert [Words("be", Path()).text("tricktactoe.discards", count=n) for n in (1, 2, 5)] == [
        "one",
        "few",
        "many",
    ]


def fresh(run, tag, **translations):
    """A new catalogue, with these entries filled in. A key has _ for the dot in its name."""
    run("translate", tag)
    po = polib.pofile(f"locales/{tag}.po")
    for key, text in translations.items():
        po.find(key.replace("_", ".", 1), by="msgctxt").msgstr = text
    po.save()
    return po


def test_warning_counts_and_names_only_what_these_pages_lack(run):
    run("translate", "de")

    def spoil(po):
        for english in ("Your turn", "Later tricks", "Who started"):
            po.find(english).msgstr = ""

    edit("de", spoil)
    line = Path("locales/de.po").read_text(encoding="utf-8").splitlines().index('msgid "Your turn"') + 2
    said = run("build", "--lang", "de", "--game", "royal", "--only", "rules").stderr
    assert f"{Path('locales/de.po')}: 1 entry that these pages need is untranslated" in said
    assert f'"Your turn" (line {line})' in said
    assert run("build", "--lang", "de", "--only", "board").stderr.count("warning") == 0


def test_warning_for_a_users_own_english_names_their_file(run):
    write(
        "templates/parts/motto.toml", 'flow.motto = { type = "text", text = "The best player wins the game" }'
    )
    said = run("build", "--lang", "de", "--only", "motto").stderr
    assert said.startswith(f"warning: {Path('templates/parts/motto.toml')}: 1 entry")


def test_part_written_in_the_kits_language_is_not_called_english(run):
    write("templates/parts/carta.toml", 'flow.saludo = { type = "text", text = "¡Que gane el mejor!" }')
    result = run("build", "--lang", "es", "--with", "carta")
    assert result.exit_code == 0 and "printed in English" not in result.stderr
    assert "¡Que gane el mejor!" in text_of(result.stdout.strip())


def test_unbalanced_bold_is_reported_with_its_line(run):
    write("locales/sv.po", HEADER.format("UTF-8") + 'msgid "Aim"\nmsgstr "**Mål"\n')
    assert re.search(r"sv\.po: line 6: .*\*\*", run("build", "--lang", "sv").stderr)


def test_portugal_has_its_own_plural_rule(run):
    def forms_for_0_1_2(po):
        rule = gettext.c2py(po.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";"))
        return [rule(count) == rule(1) for count in range(3)]

    assert forms_for_0_1_2(fresh(run, "pt-PT")) == [False, True, False]
    assert forms_for_0_1_2(fresh(run, "pt-BR")) == [True, True, False]


@pytest.mark.filterwarnings("ignore:.*untranslated")
def test_sentence_asks_for_the_form_of_a_card_and_a_name_that_it_needs(run):
    ranks = {f"rank_{rank}": f"{rank} | dat: till-{rank}" for rank in ("ace", "jack", "queen", "king")}
    fresh(
        run,
        "sv",
        **ranks,
        rank_number="kort {card} | dat: till-kort {card}",
        name_given="vår {name}",
        royal_covers="<{player:name} {covered:dat} {card:name}>",
    )
    text = text_of(build(lang="sv", game="royal", only="walkthrough", x_name="Mia", o_name="Ben"))
    covers = re.findall(r"<.*?>", text)
    card = r"(kort \d+[♥♠]|ace|jack|queen|king)"
    assert covers and all(re.fullmatch(rf"<vår (Mia|Ben) till-{card} {card}>", one) for one in covers)


@pytest.mark.filterwarnings("ignore:.*untranslated")
def test_own_digits_are_for_counts_and_not_for_spaces(run):
    fresh(run, "sv", numbers_digits="०१२३४५६७८९")
    text = text_of(build(lang="sv", game="tricktactoe", only="walkthrough"))
    assert "Round १, trick २" in text and re.search("takes space [1-9]", text)
    assert not re.search("space [०-९]|Round [0-9]", text)


@pytest.mark.parametrize(("name", "said"), [("민준", "민준이"), ("지우", "지우가")])
def test_korean_particle_follows_the_name(name, said):
    write("locales/ko.po", HEADER.format("UTF-8") + TAKES + '"{winner}이(가) {space}을(를)"')
    assert Words("ko", Path()).text("tricktactoe.takes", winner=name, space="1") == f"{said} 1을"


@pytest.mark.parametrize(("lang", "noun"), [("en", "space"), ("de", "Feld"), ("fr", "case")])
def test_number_stays_on_the_line_with_its_noun(lang, noun):
    for seed in range(1, 5):
        path = build(lang=lang, game="tricktactoe", only="walkthrough", seed=seed, paper="a5")
        with pypdfium2.PdfDocument(path) as pdf:
            text = "".join(page.get_textpage().get_text_range() for page in pdf)
        text = re.sub(rf"(?m)^.* X O .*{noun}\r\n", "", text)  # the tables' headings
        assert not re.search(r"\b1 *\r\n(point|Punkt)", text)
        assert re.search(rf"{noun}\s\d", text) and not re.search(rf"{noun} *\r\n\d\b", text)


def test_an_edited_catalogue_is_read_without_parsing_just_as_a_build_would_parse_it():
    project = Path.cwd()
    edited = OpenCatalogue("ru", project, texts_to_translate(project))
    edited.put(("pad.total", "Total"), Translation(("Две\nстроки",)))
    data = edited.data()
    remembered, parsed = (read_catalogue(file, "ru.po", "ru") for file in (data, data + b"\n"))
    assert remembered["pad.total", "Total"].forms == ("Две\nстроки",)
    assert [(key, e.forms, e.line) for key, e in remembered.items()] == [
        (key, e.forms, e.line) for key, e in parsed.items()
    ]


def test_a_bad_entry_is_blamed_alone_and_still_stops_a_build():
    project = Path.cwd()
    edited = OpenCatalogue("de", project, texts_to_translate(project))
    edited.put(("pad.total", "Total"), Translation(("{oops}",)))
    edited.check(("pad.game", "Game"))
    with pytest.raises(PnpError, match="oops"):
        edited.check(("pad.total", "Total"))
    with pytest.raises(PnpError, match="oops"):
        read_catalogue(edited.data(), "de.po", "de")


def test_entry_with_an_empty_plural_form_is_named(run):
    run("translate", "cs")
    po = polib.pofile("locales/cs.po")
    entry = next(entry for entry in po if entry.msgctxt == "overview.about")
    entry.msgstr_plural[0] = entry.msgid
    po.save()
    lines = Path("locales/cs.po").read_text(encoding="utf-8").splitlines()
    at = lines.index('msgctxt "overview.about"')
    line = next(number for number, text in enumerate(lines, 1) if number > at and text.startswith("msgstr"))
    said = run("build", "--lang", "cs", "--only", "rules", "--rule", "rounds=1").stderr
    (warning,) = [text for text in said.splitlines() if "empty plural form" in text]
    assert f"(line {line})" in warning
