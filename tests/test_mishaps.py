"""What goes wrong around a build leaves the old kit intact."""

import errno
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from reading import build, page_texts, text_of, write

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


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_interrupted_build(old_kit, stop):
    def as_from_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*PNP, "build", "--lang", "all", "--copies", "20"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=as_from_a_terminal
    ) as process:
        while len(os.listdir("output")) < 2 and process.poll() is None:
            time.sleep(0.005)
        os.killpg(process.pid, stop)
        assert process.stderr.read().split() == "Interrupted. No file was left half-written.".split()  # noqa: SIM905
    assert process.returncode == 130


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
        until(lambda line: ".pdf" in line and "Brand new X" in text_of(line.strip()))
        write("pnp.toml", "games = 'royal'\nparts = 'rules'\ntiles.x.name = 'Mia'")
        until(lambda line: ".pdf" in line and "Brand new Mia" in text_of(line.strip()))
        assert process.poll() is None
    finally:
        process.terminate()
        process.wait()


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
    write("locales/nl.po", "")
    with pytest.warns(UserWarning, match="untranslated"):
        assert len(page_texts(build(lang="nl", only="tiles", output=Path("a/b.PDF")))) == 1
