"""The result goes to stdout. Errors, warnings and progress go to stderr."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from pnp.errors import Kind, PnpError, Problem, escaped

T = TypeVar("T")

PATIENCE = 0.25  # seconds before a progress bar is worth showing


def prepare_streams() -> None:
    """A character that the stream's encoding lacks is spelt out, and is no reason to stop."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def show_line(line: object, err: bool = False) -> None:
    """For a line with a file's name in it, which may hold anything."""
    click.echo(escaped(str(line)), err=err)


def show_text(text: str) -> None:
    """Windows gives a pipe or a file a code page. Text that this cannot hold goes as UTF-8 instead."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        if not sys.stdout.isatty() and "PYTHONIOENCODING" not in os.environ:
            click.echo(text.encode())
            return
    click.echo(text)


def report(error: PnpError) -> None:
    click.echo(f"{click.style('error:', fg='red', bold=True)} {error}", err=True)


def warn(warning: Problem) -> None:
    label, color = ("note:", None) if warning.kind is Kind.NOTE else ("warning:", "yellow")
    click.echo(f"{click.style(label, fg=color, bold=True)} {warning}", err=True)


def with_progress(results: Iterable[T], count: int, label: str) -> Iterator[T]:
    started, remaining = time.monotonic(), iter(results)
    for done, result in enumerate(remaining, 1):
        yield result
        if done < count and sys.stderr.isatty() and time.monotonic() - started > PATIENCE:
            with click.progressbar(length=count, label=label, file=sys.stderr) as bar:
                bar.update(done)
                for later in remaining:
                    yield later
                    bar.update(1)
