"""Errors, warnings and progress. All go to stderr, which leaves stdout to the result."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from pnp.errors import PnpError, Problem

T = TypeVar("T")

PATIENCE = 0.25  # seconds before a progress bar is worth showing


def report(error: PnpError) -> None:
    click.echo(f"{click.style('error:', fg='red', bold=True)} {error}", err=True)


def warn(warning: Problem) -> None:
    click.echo(f"{click.style('warning:', fg='yellow', bold=True)} {warning}", err=True)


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
