"""SVG art: checked, cut off from everything outside its folder, and rendered by resvg.

All the work is done in another process (worker.py), under limits on time and memory.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pnp.art.svg.messages import Job, Prepared, Refused, Rendered, Request
from pnp.errors import Location, PnpError, Problem
from pnp.inputs.paths import shown
from pnp.inputs.tracking import track

# The processor's time, not the clock's, so that a busy computer prints the same as an idle one.
MAX_SECONDS = 4.0
MAX_WAIT = 60  # by the clock, for one process
SMALLER_SCALES = (1 / 8, 1 / 4, 1 / 2)
SHARP_SCALE = 1 / 4  # 150 dpi, of the 600 that are asked for
_START = "import sys; sys.path.insert(0, sys.argv[1]); from pnp.art.svg.worker import main; main()"


class Drawing(NamedTuple):
    image: Image.Image
    warnings: list[Problem]
    links: list[Path]  # the other files that it drew on


def draw_svg(path: Path, width: int, height: int, cover: bool, lang: str = "en") -> Drawing:
    """The drawing, sized to cover or fit in that many pixels, or smaller if that would take too long."""
    location = Location(shown(path))
    track(path)
    with tempfile.TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as scratch:
        results = _run(Job(Request(path, width, height, cover, lang), (1,), MAX_SECONDS, scratch))
        prepared = next((result for result in results if isinstance(result, Prepared)), None)
        if prepared and len(results) == 1:
            results += _run(Job(prepared, SMALLER_SCALES, prepared.seconds_in_reserve, scratch))
    if not prepared or not isinstance(rendered := results[-1], Rendered):
        raise location.error(
            f"the drawing is too complex: it needs over {MAX_SECONDS:g} seconds or too much memory.",
            "Export it as a PNG.",
        )
    warnings = [*prepared.warnings, *rendered.warnings]
    if rendered.scale < SHARP_SCALE:
        warnings.append(
            location.problem(
                "the drawing is so slow that it was drawn at a low resolution, and may look blurry.",
                "Export it as a PNG, or remove its blurs and other filters.",
            )
        )
    image = Image.open(BytesIO(rendered.png), formats=["PNG"])
    return Drawing(image if image.mode == "RGBA" else image.convert("RGBA"), warnings, prepared.links)


def _run(job: Job) -> list[Prepared | Rendered]:
    """As many of the job's results as its process gave before it ended."""
    command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3]), str(os.getpid())]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            output, errors = process.communicate(pickle.dumps(job), timeout=MAX_WAIT)
        except subprocess.TimeoutExpired:
            process.kill()
            output, errors = process.communicate()
        finally:
            process.kill()
    if process.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    results: list[Prepared | Rendered] = []
    stream = BytesIO(output)
    with suppress(EOFError, pickle.UnpicklingError):  # the last may be cut short
        while True:
            result = pickle.load(stream)
            if isinstance(result, Prepared | Refused):
                for link in result.links:
                    track(link)
            if isinstance(result, Refused):
                raise PnpError.of(result.problem)
            results.append(result)
    if errors.startswith(b"Traceback") and b"MemoryError" not in errors:
        raise RuntimeError(f"The SVG renderer failed.\n{errors.decode(errors='replace')}")
    return results
