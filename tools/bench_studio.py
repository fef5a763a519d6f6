"""Timing the studio in Chromium, from a change to the frame that shows it on the page."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from bench_runs import Run

PHOTO = Path(__file__).resolve().parent.parent / "docs/art/child.jpg"
PROJECT = 'paper = "a4"\nlang = "de"\ntiles.x.art = [{ file = "child.jpg", focus = "50% 30%", zoom = 1.5 }]\n'
WINDOW = {"width": 1440, "height": 900}  # a laptop's
EDITS = 5  # that are timed, after one that is not
# The page that each change is watched on: the example game, the first sheet of tiles, or the rules.
PAGES = {"a name": 2, "a crop": 7, "a word": 0, "a colour": 2}

# Types `value` in a field, or presses it as a key. Resolves to the milliseconds until the page is painted.
TIME_A_CHANGE = """(field, [value, page]) => new Promise((resolve) => {
  const started = performance.now();
  const afterTheFrame = () => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now() - started);
    channel.port2.postMessage(0);
  });
  const sheet = document.querySelector(`#pages [data-page="${page}"]`);
  new MutationObserver((_, observer) => {
    observer.disconnect();
    afterTheFrame();
  }).observe(sheet, { attributeFilter: ["data-shown"] });
  if (field.matches(".tile")) {
    field.dispatchEvent(new KeyboardEvent("keydown", { key: value }));
  } else {
    field.value = value;
    field.dispatchEvent(new Event("input"));
  }
})"""
IS_CALM = """() => document.querySelector("#status").dataset.state === "saved"
  && !document.querySelector("body.behind, .viewer .waiting, .player .waiting")"""


@contextmanager
def _served(pupils: int) -> Iterator[tuple[str, int]]:
    """The studio's address and its process's id."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(PHOTO, folder)
        Path(folder, "pnp.toml").write_text(PROJECT + ('players = "class.txt"' if pupils else ""))
        names = [f"{'BDFKLM'[at % 6]}{'aeiou'[at // 6 % 5]}na" for at in range(pupils)]
        Path(folder, "class.txt").write_text("\n".join(names))
        command = [sys.executable, "-m", "pnp", "studio", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                yield server.stdout.readline().strip(), server.pid
            finally:
                server.terminate()


def _field(tab: Any, change: str, pupils: int) -> Any:
    """Opens the panel that has the change's control."""
    if change == "a word":
        tab.locator("#tab-words").click()
        tab.get_by_role("searchbox").fill("Aim")
        return tab.get_by_label("Aim", exact=True)
    if change == "a name" and pupils:
        tab.locator("#tab-kit").click()
        tab.wait_for_function("() => document.querySelector('.sample canvas, .sample.waiting')")
        tab.wait_for_function("() => !document.querySelector('.sample.waiting')")
        return tab.locator(".pupil input").first
    selector = {"a name": "[type=text]", "a crop": ".tile", "a colour": "[type=color]"}[change]
    return tab.locator(f".player {selector}").first


def _value(change: str, number: int) -> str:
    return {
        "a name": f"Mia{'abcdefgh'[number]}",
        "a crop": "ArrowUp",
        "a word": f"Ziel {number}",
        "a colour": f"#20{40 + number}a0",
    }[change]


def after_a_change(change: str, pupils: int = 0) -> Run:
    """With a class, the name is a pupil's, and is watched on that pupil's tiles."""
    from playwright.sync_api import sync_playwright

    page = PAGES["a crop" if pupils and change == "a name" else change]
    times = []
    with _served(pupils) as (address, _), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab: Any = browser.new_page(viewport=WINDOW, locale="en-GB", bypass_csp=True)  # type: ignore[arg-type]
        tab.set_default_timeout(120_000)
        tab.goto(address)
        field = _field(tab, change, pupils)
        field.focus()
        for number in range(EDITS + 1):
            tab.locator("#thumbnails button").nth(page).dispatch_event("click")
            tab.wait_for_timeout(300)
            tab.wait_for_function(IS_CALM)
            times.append(field.evaluate(TIME_A_CHANGE, [_value(change, number), page]) / 1000)
            tab.wait_for_function(IS_CALM)
    return Run(statistics.median(times[1:]))


def _ask(address: str, body: Any = None) -> Any:
    with urlopen(address, body and json.dumps(body).encode()) as answer:
        return json.load(answer)


def memory_over_edits() -> list[int]:
    """The server's megabytes after each hundred edits. Each is followed by the whole kit and a drawing."""
    sizes = []
    with _served(0) as (address, process_id):
        stamps = _ask(f"{address}state")["state"]["stamps"]
        entry = next(entry for entry in _ask(f"{address}words/de")["entries"] if entry["english"] == ["Aim"])
        stamps[entry["control"]] = entry["stamp"]
        for number in range(1, 501):
            change = list(PAGES)[number % len(PAGES)]
            control, value = {
                "a name": ("tiles.x.name", f"Mia {number}"),
                "a crop": ("tiles.x.art", {"type": "Crop", "at": 0, "focus": [0.5, 0.2 + number / 1000]}),
                "a word": (entry["control"], [f"Ziel {number}"]),
                "a colour": ("tiles.x.color", f"#2040{number % 256:02x}"),
            }[change]
            body = {"control": control, "value": value, "was": stamps[control], "page": PAGES[change]}
            outcome = _ask(f"{address}change", body)["outcome"]
            assert not (outcome["problem"] or outcome["conflict"]), outcome
            stamps[control] = outcome["stamp"]
            pages = _ask(f"{address}state")["state"]["pages"]
            _ask(f"{address}page/{pages[PAGES[change]]['id']}")
            if number % 100 == 0:
                kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])
                sizes.append(round(int(kilobytes) / 1000))
    return sizes
