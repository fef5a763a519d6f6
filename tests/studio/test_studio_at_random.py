"""Two tabs and a text editor change one project, in a seeded order. The files are read here, not by pnp.

After every step, each field shows what its file holds or is marked as a draft, and nothing typed is gone.
"""

import random
import time
import tomllib
from pathlib import Path

import polib
import pytest
import tomlkit
from browsing import open_panel
from playwright.sync_api import expect
from reading import ROOT, write

pytestmark = pytest.mark.slow

PATIENCE = 60  # seconds
ENGLISH = "Space {spared} cannot be captured"
LANGUAGES = ("de", "fr")
MISTAKE = "mistake = = 1\n"
# Each field's panel, and how to make a good text and a bad one from a number.
FIELDS = {
    "tiles.x.name": ("Players", "Mia {}".format, lambda number: f"{number}" + "n" * 130),
    "title": ("The kit", "Game {}".format, lambda number: f"{number}" + "t" * 110),
    "copies": ("The kit", lambda number: str(number % 3 + 1), lambda number: f"-{number}"),
    "text": ("Words", "Feld {{spared}} {}".format, "Feld {}".format),
}
# What a tab shows, once it has heard of the server's latest version.
LOOK = """async (version) => {
  const { store } = await import("./static/store.js");
  const status = document.querySelector("#status");
  if (store.state.version < version || store.state.behind || status.dataset.state === "saving") return null;
  const fields = {};
  for (const whole of document.querySelectorAll("[data-for]")) {
    const field = whole.querySelector("[type=text], textarea");
    const isShown = !whole.matches(".entry") || whole.checkVisibility();
    const name = whole.matches(".entry") ? field.lang : whole.dataset.for;
    if (field && isShown) fields[name] = [field.value, whole.dataset.state === "draft"];
  }
  const isInView = (notice) => {
    const box = notice.getBoundingClientRect();
    const around = notice.closest("#notices, [role=tabpanel]").getBoundingClientRect();
    return notice.checkVisibility() && box.top < around.bottom && box.bottom > around.top;
  };
  const notices = [...document.querySelectorAll(".notice")].filter(isInView).map((one) => one.textContent);
  return { fields, status: status.textContent, notices: notices.join(" ") };
}"""


def project_text():
    return Path("pnp.toml").read_text(encoding="utf-8")


def entry_in(po):
    return next(entry for entry in po if entry.msgid.startswith(ENGLISH))


def in_files():
    """Each field's text. A translation goes by its language."""
    table = tomllib.loads(project_text().replace(MISTAKE, ""))
    held = {
        "tiles.x.name": table["tiles"]["x"].get("name", ""),
        "title": table.get("title", ""),
        "copies": str(table.get("copies", 1)),
        "lang": table["lang"],
    }
    return held | {lang: entry_in(polib.pofile(f"locales/{lang}.po")).msgstr for lang in LANGUAGES}


class User:
    def __init__(self, page):
        self.page = page
        self.unsaved = {}  # what was typed, and has not been seen in a file yet
        self.changed = set()  # all that this tab has ever changed

    def open(self, name):
        """Returns the field, and its name in `in_files`."""
        open_panel(self.page, FIELDS[name][0])
        if name != "text":
            return self.page.locator(f'[data-for="{name}"] [type=text]'), name
        lang = in_files()["lang"]
        self.page.get_by_role("searchbox").fill("cannot be captured, because")
        return self.page.locator(f'.entry [lang="{lang}"]:is(textarea)').first, lang

    def check(self, shown, held):
        assert shown, "the tab has not caught up"
        for name, (text, is_draft) in shown["fields"].items():
            if name in held:
                assert is_draft or text == held[name], f"{name} shows neither its file nor a draft"
                assert is_draft == (name in self.unsaved and self.unsaved[name] != held[name])
                assert not is_draft or text == self.unsaved[name], f"what was typed in {name} is gone"
        has_drafts = any(text != held[name] for name, text in self.unsaved.items())
        assert ("Not saved." in shown["status"]) == has_drafts
        assert not has_drafts or "Not saved." in shown["notices"] or "pnp.toml" in shown["notices"]


class Walk:
    def __init__(self, studio, users, seed):
        self.studio = studio
        self.users = users
        self.random = random.Random(seed)
        self.number = 0
        self.edited = None  # the name and the text that the editor saved in this step

    def settle(self):
        """Waits until both tabs tell the truth. Returns what the files then hold."""
        deadline = time.monotonic() + PATIENCE
        while True:
            version = self.studio.state()["version"]
            looks = [user.page.evaluate(LOOK, version) for user in self.users]
            held = in_files()
            try:
                assert version == self.studio.state()["version"]
                for user, shown in zip(self.users, looks, strict=True):
                    user.check(shown, held)
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
                self.users[0].page.wait_for_timeout(100)
                continue
            for user in self.users:
                user.unsaved = {name: text for name, text in user.unsaved.items() if text != held[name]}
            return held

    # Each step returns the names whose text in the files it may change.

    def type(self, user, is_good=True):
        kind = self.random.choice(list(FIELDS))
        field, name = user.open(kind)
        text = FIELDS[kind][1 if is_good else 2](self.number)
        field.click()
        field.fill(text[:-2])
        field.press_sequentially(text[-2:])
        user.unsaved[name] = text
        user.changed.add(name)
        return {name} if is_good else set()

    def mistype(self, user):
        return self.type(user, is_good=False)

    def undo(self, user):
        user.page.locator(self.random.choice(["#undo", "#undo", "#redo"])).click(force=True)
        return user.changed

    def reload(self, user):
        user.page.reload()
        user.page.locator(".player").first.wait_for()
        return set()

    def change_language(self, user):
        if MISTAKE in project_text():
            return set()
        user.open("text")
        other = next(lang for lang in LANGUAGES if lang != in_files()["lang"])
        user.page.get_by_role("combobox", name="Language").select_option(other)
        user.changed.add("lang")
        return {"lang"}

    def settle_a_draft(self, user):
        """Presses "Use mine instead" where that is offered, and otherwise discards the draft."""
        names = sorted(user.unsaved.keys() - (set(LANGUAGES) - {in_files()["lang"]}))
        if not names:
            return set()
        name = self.random.choice(names)
        field, _ = user.open("text" if name in LANGUAGES else name)
        whole = field.locator("xpath=ancestor::*[@data-for]")
        expect(whole).to_contain_text("Not saved.")
        if whole.get_by_role("button", name="Use mine instead").count():
            whole.get_by_role("button", name="Use mine instead").click()
            expect(whole).not_to_contain_text("another window")
            return {name}
        whole.get_by_role("button", name="Discard mine").click()
        del user.unsaved[name]
        return set()

    def edit_in_an_editor(self, user):
        """It prefers a text that has a draft, which must then not be saved over it."""
        name = self.random.choice(sorted(user.unsaved) or ["title", *LANGUAGES])
        if name in LANGUAGES:
            po = polib.pofile(f"locales/{name}.po")
            entry_in(po).msgstr = f"Editor {{spared}} {self.number}"
            po.save("saving.tmp")
            Path("saving.tmp").replace(f"locales/{name}.po")
        else:
            document = tomlkit.parse(project_text().replace(MISTAKE, ""))
            table = document["tiles"]["x"] if name == "tiles.x.name" else document
            table[name.split(".")[-1]] = self.number + 4 if name == "copies" else f"Editor {self.number}"
            save_project(tomlkit.dumps(document))
        self.edited = name, in_files()[name]
        return {name}

    def break_or_mend_the_file(self, _):
        text = project_text()
        save_project(text.replace(MISTAKE, "") if MISTAKE in text else MISTAKE + text)
        return set()

    def run(self):
        steps = (
            [self.type] * 4
            + [self.mistype] * 3
            + [self.undo, self.settle_a_draft, self.edit_in_an_editor] * 2
        )
        steps += [
            self.reload,
            self.reload,
            self.change_language,
            self.change_language,
            self.break_or_mend_the_file,
        ]
        held = self.settle()
        # Two rounds of every kind of step, each round in an order of its own.
        order = [step for _ in range(2) for step in self.random.sample(steps, len(steps))]
        for self.number, step in enumerate(order, 1):
            user = self.random.choice(self.users)
            print(self.number, step.__name__, self.users.index(user), user.unsaved)
            self.edited = None
            drafts = {(name, text) for one in self.users for name, text in one.unsaved.items()}
            may_change = step(user)
            before = held
            held = self.settle()
            for name in held:
                # A draft may be saved at any time, once its reason has gone.
                assert held[name] == before[name] or name in may_change or (name, held[name]) in drafts
            assert not self.edited or self.edited in held.items(), "the editor's text was overwritten"


def save_project(text):
    write("saving.tmp", text).replace("pnp.toml")


@pytest.mark.parametrize("seed", [1, 2])
def test_fields_tell_the_truth_and_nothing_typed_is_lost(studio, open_tab, seed):
    write("pnp.toml", 'parts = ["tiles"]\nlang = "de"\ncopies = 1\n[tiles.x]\nname = "Mia"\n')
    for lang in LANGUAGES:
        write(f"locales/{lang}.po", (ROOT / f"templates/locales/{lang}.po").read_bytes())
    Walk(studio, [User(open_tab()), User(open_tab())], seed).run()
