"""What a build and the process that draws its SVG say to each other."""

from pathlib import Path
from typing import NamedTuple

from pnp.errors import Location, Problem


class Request(NamedTuple):
    path: Path
    width: int
    height: int
    cover: bool
    lang: str  # a shape may be for some languages only


class Prepared(NamedTuple):
    """Plain SVG that names no file, and what it takes to render it."""

    location: Location
    source: str
    size: tuple[float, float]  # in pixels, at full scale
    lang: str
    font_files: list[str]
    needs_system_fonts: bool
    warnings: list[Problem]
    links: list[Path]
    seconds_in_reserve: float  # for smaller scales, should the full one be too slow


class Job(NamedTuple):
    drawing: Request | Prepared
    scales: tuple[float, ...]
    seconds: float
    scratch: str  # a folder that the build removes


class Rendered(NamedTuple):
    png: bytes
    scale: float
    warnings: list[Problem]


class Refused(NamedTuple):
    problem: Problem
    links: list[Path]
