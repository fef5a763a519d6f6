"""The call to resvg."""

import os

import resvg_py

from pnp.art.svg.messages import Prepared

DEFAULT_FONT = "Source Sans 3"


def render(drawing: Prepared, scale: float) -> bytes:
    """A PNG. The source's root has a viewBox and no size."""
    width, height = (max(1, round(side * scale)) for side in drawing.size)
    try:
        return resvg_py.svg_to_bytes(
            svg_string=drawing.source.replace("<svg ", f'<svg width="{width}" height="{height}" ', 1),
            dpi=96,
            font_size=16,
            languages=[drawing.lang, drawing.lang.partition("-")[0]],
            font_family=DEFAULT_FONT,
            serif_family=DEFAULT_FONT,
            font_files=drawing.font_files,
            skip_system_fonts=not drawing.needs_system_fonts,
            resources_dir=os.devnull,
            log_information=True,
        )
    except BaseException as broken:
        # A panic in Rust arrives as a class that cannot be imported.
        if not isinstance(broken, ValueError) and type(broken).__name__ != "PanicException":
            raise
        raise drawing.location.error(
            "the drawing cannot be rendered: a size or a shape in it is out of range.", "Export it as a PNG."
        ) from None
