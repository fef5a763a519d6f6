"""What goes wrong around a build leaves the old kit intact."""

import errno
import os
import queue
import subprocess
import sys
import threading
import time
from collections import Counter
from itertools import takewhile
from pathlib import Path

import pytest
from reading import build, page_texts, text_of, write

import pnp

pytestmark = pytest.mark.slow

PNP = [sys.executable, "-m", "pnp"]


@pytest.fixture
def old_kit():
    path = write("output/kit-en-a4.pdf", "old")
    yield
    assert path.read_text() == "old" and os.listdir("output") == [path.name]


def test_failure_in_a_later_language_writes_nothing(run, old_kit):
    write("locales/fr.po", "broken")
    assert run("build", "--lang", "en,de,fr").exit_code == 1


def test_full_disk(old_kit):
    resource = pytest.importorskip("resource")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = subprocess.run([*PNP, "build"], preexec_fn=small_disk, capture_output=True, text=True)
    assert done.returncode == 1 and "cannot be written" in done.stderr and "Free some space" in done.stderr


@pytest.mark.parametrize(
    ("call", "said"), [("os.replace", "open in a viewer"), ("pnp.output.files.open", "can write to")]
)
def test_locked_file_or_read_only_folder(run, old_kit, monkeypatch, call, said):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(call, denied, raising=False)
    result = run("build", "--only", "tiles")
    assert result.exit_code == 1 and said in result.stderr


def test_destination_inside_a_file(refused):
    write("notes", "mine")
    assert "Part of this path is a file" in refused(output="notes/kit.pdf", only="tiles")


def lock(monkeypatch, *names, after=0):
    """As a viewer on Windows does. Each file can be replaced `after` so many times first."""
    replace, tries = os.replace, Counter()

    def refusing(source, target):
        tries[target] += 1
        if Path(target).name in names and tries[target] > after:
            raise PermissionError(errno.EACCES, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def output():
    return {path.name: path.read_bytes() for path in Path("output").iterdir()}


def test_locked_file_puts_back_those_before_it(run, monkeypatch):
    old = write("output/kit-en-a4.pdf", "old English")
    write("output/kit-fr-a4.pdf", "old French")
    os.utime(old, (1e9, 1e9))
    before = output()
    lock(monkeypatch, "kit-fr-a4.pdf")
    result = run("build", "--only", "tiles", "--lang", "en,de,fr")
    assert (result.exit_code, result.stdout) == (
        1,
        "",
    ) and "kit-fr-a4.pdf: cannot be written" in result.stderr
    assert output() == before and old.stat().st_mtime == 1e9


def test_file_that_cannot_be_put_back_is_named(run, monkeypatch):
    write("output/kit-en-a4.pdf", "old")
    lock(monkeypatch, "kit-fr-a4.pdf")
    lock(monkeypatch, "kit-en-a4.pdf", after=1)
    said = run("build", "--only", "tiles", "--lang", "en,de,fr").stderr
    assert f"Only these were written: {Path('output/kit-en-a4.pdf')}." in said
    assert list(output()) == ["kit-en-a4.pdf"]


@pytest.mark.parametrize("format", ["png", "svg"])
def test_shorter_build_removes_its_own_later_pages_and_nothing_else(format):
    others = [
        f"kit-de-a4-03.{format}",
        f"kit-en-a4-playful-03.{format}",
        f"kit-en-a4-03-edited.{format}",
        f"holiday-03.{format}",
        "kit-en-a4-03.jpg",
    ]
    for name in others:
        write(f"output/{name}", "mine")
    assert len(pnp.build(only="tiles", format=format, copies=3)) > 1
    pnp.build(only="tiles", format=format)
    assert set(output()) == {*others, f"kit-en-a4-01.{format}"}


def test_failed_build_keeps_the_later_pages(refused, monkeypatch):
    pnp.build(only="tiles", format="svg", lang="en", paper="a4,letter", copies=3)
    before = output()
    lock(monkeypatch, "kit-en-letter-01.svg")
    assert "cannot be written" in refused(only="tiles", format="svg", paper="a4,letter", theme="playful")
    assert output() == before


def test_ascii_terminal_and_no_home():
    bare = {
        "PYTHONIOENCODING": "ascii",
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
        "HOME": "/no/such/home",
    }
    for command in (
        ["build", "--lang", "ja"],
        ["example", "royal", "--lang", "ar"],
        ["list"],
        ["translate", "th"],
        ["init"],
    ):
        done = subprocess.run([*PNP, *command], env=bare, capture_output=True)
        assert done.returncode == 0 and done.stdout, done.stderr


def test_two_builds_at_once_share_a_folder_and_a_cache(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    builds = [subprocess.Popen([*PNP, "build", "--lang", "de"], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in builds] == [0, 0] and os.listdir("output") == ["kit-de-a4.pdf"]
    expected = Path("output/kit-de-a4.pdf").read_bytes()
    entries = list(Path("cache/pnp-kit").iterdir())
    for at, entry in enumerate(entries):
        entry.write_bytes([b"", entry.read_bytes()[:50], entry.read_bytes().replace(b"e", b"a")][at % 3])
    subprocess.run([*PNP, "build", "--lang", "de"], check=True)
    assert len(entries) > 3 and Path("output/kit-de-a4.pdf").read_bytes() == expected


def test_watch_rebuilds_shows_errors_and_keeps_going():
    write("pnp.toml", "games = 'royal'\nparts = 'rules'")
    lines = queue.Queue()
    process = subprocess.Popen(
        [*PNP, "build", "--watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    threading.Thread(target=lambda: [lines.put(line) for line in process.stdout], daemon=True).start()

    def until(seen):
        while not seen(lines.get(timeout=60)):
            pass

    try:
        until(lambda line: "Watching" in line)
        write("templates/rules/royal.md", "Brand new {oops}")
        until(lambda line: "royal.md: line 1: unknown placeholder" in line)
        write("templates/rules/royal.md", "Brand new {x}")
        until(lambda line: ".pdf" in line and "Brand new Hearts" in text_of(line.strip()))
        write("pnp.toml", "games = 'royal'\nparts = 'rules'\ntiles.x.name = 'Mia'")
        until(lambda line: ".pdf" in line and "Brand new Mia" in text_of(line.strip()))
        assert process.poll() is None
    finally:
        process.terminate()
        process.wait()


def test_watch_never_builds_the_default_kit_while_an_editor_has_the_project_file():
    write("pnp.toml", "parts = 'tiles'\npaper = 'letter'")
    command = [*PNP, "build", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        give_up = threading.Timer(60, process.terminate)
        give_up.start()

        def next_build():
            return "".join(takewhile(lambda line: "Watching" not in line, process.stdout))

        try:
            assert "kit-en-letter.pdf" in next_build()
            for paper, save in [
                ("legal", lambda: os.rename("pnp.toml", "old")),
                ("a3", lambda: write("pnp.toml", "")),
            ]:
                save()
                time.sleep(0.2)
                write("pnp.toml", f"parts = 'tiles'\npaper = '{paper}'")
                assert any(f"kit-en-{paper}.pdf" in next_build() for _ in range(3))
            os.remove("pnp.toml")
            assert any("pnp.toml: there is no such file" in next_build() for _ in range(3))
        finally:
            give_up.cancel()
            process.terminate()
    assert sorted(output()) == ["kit-en-a3.pdf", "kit-en-legal.pdf", "kit-en-letter.pdf"]


def test_watch_sees_the_files_of_every_language():
    write("templates/rules/royal.md", "Old")
    command = [*PNP, "build", "--watch", "--lang", "en,de", "--game", "royal", "--only", "rules"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        give_up = threading.Timer(20, process.terminate)
        give_up.start()
        builds = (line for line in process.stderr if "Watching" in line)
        next(builds)
        write("templates/rules/royal.md", "Brand new")
        rebuilt = any("Brand new" in text_of("output/kit-de-a4.pdf") for _ in builds)
        give_up.cancel()
        process.terminate()
    assert rebuilt


def test_python_build_returns_paths_and_warns():
    write("locales/sv.po", "")
    with pytest.warns(UserWarning, match="untranslated"):
        assert len(page_texts(build(lang="sv", only="tiles", output=Path("a/b.PDF")))) == 1
