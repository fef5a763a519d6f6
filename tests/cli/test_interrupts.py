"""However a build is stopped, it ends, its workers end, and the old kit is as it was."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from reading import build, write

from pnp.output.files import staging

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="sends signals")]

# English is built and drafted. Every other language then stalls in one call that no signal cuts short.
STALLING = """
import hashlib, os, pnp.cli, pnp.kit, pnp.workers
pnp.workers.core_count = lambda: {cores}
make_kit = pnp.kit.make_kit

def stalling(plan, lang, *more):
    if lang != "en":
        open(f"stalled-{{os.getpid()}}", "w").close()
        hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
    return make_kit(plan, lang, *more)

pnp.kit.make_kit = stalling
pnp.cli.main()
"""
BUILD = ["build", "--only", "tiles", "--lang", "en,de,fr"]
SAID = "Interrupted. No file was left half-written."
PATIENCE = 30  # seconds; only a fault takes so long


def wait_until(done):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def drafts():
    return sorted(Path("output").glob("*.part"))


@contextlib.contextmanager
def started(*arguments, terminal=None):
    """In a process group of its own, as from a shell. Its stderr ends only when every worker has."""

    def as_from_a_shell():
        os.login_tty(terminal) if terminal else os.setsid()
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=as_from_a_shell,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextlib.contextmanager
def stalled(cores=2, terminal=None):
    write("output/kit-en-a4.pdf", "old")
    with started("-c", STALLING.format(cores=cores), *BUILD, terminal=terminal) as process:
        wait_until(lambda: len(drafts()) > 1 and len(list(Path().glob("stalled-*"))) == cores)
        yield process
    assert Path("output/kit-en-a4.pdf").read_text() == "old"


def last_words(process):
    return process.communicate(timeout=PATIENCE)[1].strip()


@pytest.mark.parametrize("cores", [1, 2])
@pytest.mark.parametrize("presses", [1, 3])
def test_ctrl_c_ends_the_build_and_its_workers(cores, presses):
    with stalled(cores) as process:
        for _ in range(presses):
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.002)
        assert (last_words(process), process.returncode) == (SAID, 130)
    assert os.listdir("output") == ["kit-en-a4.pdf"]


def test_kill_ends_the_build_and_its_workers():
    with stalled() as process:
        process.terminate()
        assert last_words(process) == SAID and not drafts()


@pytest.mark.parametrize("cores", [1, 2])
def test_closing_the_terminal_leaves_no_draft(cores):
    window, terminal = os.openpty()
    with stalled(cores, terminal) as process:
        os.close(terminal)
        os.close(window)
        assert process.wait(PATIENCE) == 130 and not drafts()


def test_no_worker_outlives_a_killed_build_and_the_next_build_clears_its_drafts():
    with stalled() as process:
        process.kill()
        assert last_words(process) == "" and drafts()
    write("output/film.mp4.part", "someone's download")
    build(only="tiles")
    assert sorted(os.listdir("output")) == ["film.mp4.part", "kit-en-a4.pdf"]


def test_killed_worker_is_an_error_and_no_hang():
    with stalled() as process:
        os.kill(int(next(Path().glob("stalled-*")).name.partition("-")[2]), signal.SIGKILL)
        assert "a worker process was stopped" in last_words(process)
        assert process.returncode == 1 and not drafts()


def test_drafts_of_a_running_build_are_left_alone():
    with staging() as files:
        files.write(Path("output/other.pdf"), [b"other"])
        build(only="tiles")
    assert Path("output/other.pdf").read_text() == "other" and not drafts()


def test_ctrl_c_ends_a_simulation():
    command = ["-m", "pnp", "simulate", "royal", "--games", "9000000", "--records", "output/games.jsonl"]
    with started(*command) as process:
        wait_until(lambda: any(path.stat().st_size for path in drafts()))
        os.killpg(process.pid, signal.SIGINT)
        assert last_words(process) == SAID and not os.path.exists("output")


def test_ctrl_c_is_the_usual_end_of_watching():
    with started("-m", "pnp", "build", "--only", "tiles", "--watch") as process:
        assert "Watching" in process.stderr.readline()
        time.sleep(0.3)
        os.killpg(process.pid, signal.SIGINT)
        assert (last_words(process), process.returncode) == ("", 0)
