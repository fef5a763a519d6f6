"""ReportLab imports Pillow for pictures that we never hand it. That is a thirtieth of a default build."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import PIL


class _ImageModule:
    """Stands for PIL.Image, and imports it if it is ever used."""

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module("PIL.Image"), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(import_module("PIL.Image"), name, value)


@contextmanager
def pillow_on_demand() -> Iterator[None]:
    """Within this, `from PIL import Image` puts off the import until Image is used."""
    stand_in = _ImageModule()
    if "PIL.Image" not in sys.modules:
        vars(PIL).setdefault("Image", stand_in)
    try:
        yield
    finally:
        if vars(PIL).get("Image") is stand_in:
            del vars(PIL)["Image"]
