import re
from pathlib import Path

import polib
import pytest
from reading import ROOT, build, text_of, write

from pnp.i18n.words import Words

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n\n'
RULES = {"game": "royal", "only": "rules"}


def edit(tag, change):
    po = polib.pofile(f"locales/{tag}.po")
    change(po)
    po.save()


def test_new_catalogue_has_all_that_is_printed_with_notes(run):
    assert run("translate", "nl").stdout == f"{Path('locales/nl.po')}\n"
    po = polib.pofile("locales/nl.po")
    for entry in po:
        assert entry.comment and "filled in when" not in entry.comment
        assert all(f"{name}:" in entry.comment for name in re.findall(r"\{\w+\}", entry.msgid))
        entry.msgstr = (
            ""
            if entry.msgid_plural
            else re.sub(r"\{\w+\}|[A-Za-z]", lambda m: m[0] if m[0][0] == "{" else "ж", entry.msgid)
        )
        entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, "ж {count}")
    po.save()
    text = text_of(
        build(lang="nl", with_="score-pad,reference,cards,calibration", rule="own_space=false,draw=true")
    )
    assert set(re.findall("[A-Za-z]", text)) == {"X", "O"}


def test_untranslated_and_fuzzy_entries_fall_back_with_one_warning(run):
    run("translate", "de")

    def spoil(po):
        po.find("Aim").msgstr = ""
        po.find("Winning").flags.append("fuzzy")

    edit("de", spoil)
    result = run("build", "--lang", "de")
    assert result.stderr.count("warning") == 1 and "2 entries" in result.stderr
    assert all(word in text_of(result.stdout.strip()) for word in ("Aim", "Winning", "Vorbereitung"))


@pytest.mark.filterwarnings("ignore:.*untranslated")
def test_reworded_rules_are_merged_and_no_work_is_lost(run):
    run("translate", "nl")

    def translate(po):
        po.find("Aim").msgstr, po.find("Aim").tcomment = "Doel", "my note"
        po.find("The board starts empty.").msgstr = "Het bord begint leeg."
        po.find("Winning").msgstr = "Winnen"

    edit("nl", translate)
    rules = (ROOT / "templates/rules/royal.md").read_text(encoding="utf-8")
    write(
        "templates/rules/royal.md",
        rules.replace("starts empty", "starts bare").replace("## Winning", "Have *fun*."),
    )
    run("translate", "nl")
    po = polib.pofile("locales/nl.po")
    assert (po.find("Aim").msgstr, po.find("Aim").tcomment) == ("Doel", "my note")
    assert (
        po.find("The board starts bare.").fuzzy
        and po.find("The board starts bare.").msgstr == "Het bord begint leeg."
    )
    assert "Winnen" in [entry.msgstr for entry in po.obsolete_entries()]
    edit("nl", lambda po: setattr(po.find("Have *fun*."), "msgstr", "Veel *plezier*."))
    assert "Veel plezier." in text_of(build(lang="nl", **RULES))
    Path("templates/rules/royal.md").unlink()
    run("translate", "nl")
    assert "Winnen" in text_of(build(lang="nl", **RULES))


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
        + 'msgid "Aim"\nmsgstr ""\n"Één "\n"doel"\n\n#~ msgid "Old"\n#~ msgstr "{oud}"\n'
    )
    write("locales/NL.po", text.replace("\n", "\r\n").encode(encoding))
    assert "Één doel" in text_of(build(lang="nl", **RULES))
    run("translate", "nl")
    assert polib.pofile("locales/NL.po").find("Aim").msgstr == "Één doel"


TAKES = 'msgctxt "tricktactoe.takes"\nmsgid "{winner} takes space {space}."\nmsgstr '


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            TAKES + '"{winer} neemt {space}."',
            'line 7: unknown placeholder "{winer}". Did you mean `{winner}`?',
        ),
        (TAKES + '"{winner} neemt."', "line 7: the placeholder {space} is missing"),
        (TAKES + '"{winner} {space} {"', "line 7: a brace has no partner"),
        (TAKES + '"{winner.__class__} {space}"', "line 7: unknown placeholder"),
        (TAKES + "“neemt”", "line 7: not a valid line"),
        ('msgid "Aim"\nmsgstr "a"\n\nmsgid "Aim"\nmsgstr "b"', 'line 9: "Aim" is translated twice'),
        ('msgstr "a"', "line 5: not a valid PO file"),
    ],
)
def test_bad_catalogue_is_refused_with_file_and_line(refused, text, said):
    write("locales/nl.po", HEADER.format("UTF-8") + text)
    assert refused(lang="nl").startswith(f"{Path('locales/nl.po')}: {said}")


@pytest.mark.parametrize(
    "rule", ["nplurals=2; plural=n/0;", "nplurals=2; plural=n;", "nplurals=2; plural=exit();"]
)
def test_broken_plural_rule_is_refused(refused, rule):
    write("locales/nl.po", f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n')
    assert "not a working plural rule" in refused(lang="nl")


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
    write("locales/uk.po", f'msgctxt "tricktactoe.discards"\nmsgid "{english}"\nmsgid_plural "s"\n{forms}')
    assert [Words("uk", Path()).text("tricktactoe.discards", count=n) for n in (1, 2, 5)] == [
        "one",
        "few",
        "many",
    ]
