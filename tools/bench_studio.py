"""Timing the studio, by asking its server what the page does."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from bench_runs import Run

PHOTO = Path(__file__).resolve().parent.parent / "docs/art/child.jpg"
WIDTH = 900  # pixels, as on a laptop
# The page that each change is watched on.
PAGES = {"a translation": 0, "a crop": 7, "another example game": 2, "a name": 2}


class Client:
    def __init__(self, address: str, process_id: int) -> None:
        self.address, self.process_id = address, process_id
        self.stamps = self.ask("state")["state"]["stamps"]
        entry = next(entry for entry in self.ask("words")["entries"] if entry["english"] == "Aim")
        self.words = entry["control"]
        self.stamps[self.words] = entry["stamp"]

    def ask(self, path: str, body: Any = None) -> Any:
        with urlopen(self.address + path, body and json.dumps(body).encode()) as answer:
            return json.load(answer)

    def edit(self, change: str, number: int) -> None:
        """Makes the change, and fetches the new picture of its page."""
        control, value = {
            "a translation": (self.words, [f"Ziel {number}"]),
            "a crop": ("tiles.x.art", {"type": "Crop", "at": 0, "focus": [0.5, 0.2 + number / 1000]}),
            "another example game": ("seed", number + 2),
            "a name": ("tiles.x.name", f"Mia {number}"),
        }[change]
        body = {"control": control, "value": value, "was": self.stamps[control], "lang": "de"}
        answer = self.ask("change", body)
        self.stamps[control] = answer["stamp"]
        with urlopen(
            f"{self.address}page/{answer['state']['pages'][PAGES[change]]['id']}/{WIDTH}"
        ) as picture:
            assert picture.read()


@contextmanager
def served() -> Iterator[Client]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(PHOTO, folder)
        Path(folder, "pnp.toml").write_text('paper = "a4"\nlang = "de"\ntiles.x.art = "child.jpg"')
        command = [sys.executable, "-m", "pnp", "studio", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                yield Client(server.stdout.readline().strip(), server.pid)
            finally:
                server.terminate()


def after_a_change(change: str) -> Run:
    times = []
    with served() as client:
        for number in range(5):
            started = time.perf_counter()
            client.edit(change, number)
            times.append(time.perf_counter() - started)
    return Run(statistics.median(times))


def memory_over_edits() -> list[int]:
    sizes = []
    with served() as client:
        for number in range(1, 501):
            client.edit(list(PAGES)[number % len(PAGES)], number)
            if number % 100 == 0:
                kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(client.process_id)])
                sizes.append(round(int(kilobytes) / 1000))
    return sizes
