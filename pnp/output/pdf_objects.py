"""PDF's own notation, for the objects that ReportLab has no model of."""


def number(value: float, digits: int = 2) -> str:
    return f"{value:.{digits}f}".rstrip("0").rstrip(".") or "0"


def string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


def source(value: object) -> str:
    """A string is PDF source already. A dict leaves out each key whose value is None."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return f"<<{''.join([f'/{key} {source(item)}' for key, item in value.items() if item is not None])}>>"
    if isinstance(value, list):
        return f"[{' '.join(map(source, value))}]"
    return number(value, 3) if isinstance(value, float) else str(value)
