"""How every command talks: messages on standard error, one JSON object on standard output, and the exit status."""

import errno
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import wraps
from pathlib import Path
from typing import Any, NoReturn, TextIO

import click

from pnp.cli.repeats import repeated_options
from pnp.diagnostics import Diagnostic, PnpError, counted, fault

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_SHOWN_OF_A_KIND = 20
_QUIET_SECONDS = 0.4
_ANSWERS = "pnp.answers"


def plain(text: object) -> str:
    """Text that cannot drive the terminal."""
    return _CONTROL.sub("\ufffd", str(text))


def say(text: object = "", **style: Any) -> None:
    """A message for a person, on standard error."""
    click.secho(plain(text), err=True, **style)


def answer(text: object = "", **style: Any) -> None:
    """A line of what the command was asked for, on standard output."""
    _write(click.style(plain(text), **style) if style else plain(text))


def _write(text: str) -> None:
    """To standard output. Where that is full or closed the command ends, with one message and status 1."""
    try:
        if (stream := answers()).closed:
            raise OSError(errno.EBADF, "it is closed")
        click.echo(text, stream)
    except BrokenPipeError:
        raise
    except OSError as error:
        lose_output(error)


def lose_output(error: OSError) -> NoReturn:
    """Ends the command, as standard output cannot be written."""
    message = f"cannot write to standard output: {error.strerror}"
    tell([Diagnostic("error", "unwritable-output", message, hint="check where it is sent, and the free space")])
    with suppress(OSError, AttributeError, ValueError):  # Python would try again as it ends, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), answers().fileno())
    sys.exit(1)


def answers() -> TextIO:
    """Standard output. While a command runs `sys.stdout` is standard error, to catch stray prints."""
    context = click.get_current_context(silent=True)
    stream: TextIO = context.meta[_ANSWERS] if context and _ANSWERS in context.meta else sys.stdout
    return stream


@contextmanager
def answering_aside() -> Iterator[None]:
    """Sends answers to standard error, so that standard output is left to the JSON object."""
    meta, usual = click.get_current_context().meta, answers()
    meta[_ANSWERS] = sys.stderr
    try:
        yield
    finally:
        meta[_ANSWERS] = usual


def tell(diagnostics: Iterable[Diagnostic]) -> None:
    """Print diagnostics, errors last so that they stay on screen."""
    seen: Counter[tuple[str, str]] = Counter()
    for found in sorted(diagnostics, key=lambda found: -list(_COLOURS).index(found.severity)):
        seen[found.severity, found.code] += 1
        if seen[found.severity, found.code] <= _SHOWN_OF_A_KIND:
            head, _, rest = plain(found).partition(":")
            click.echo(click.style(head, fg=_COLOURS[found.severity], bold=True) + ":" + rest, err=True)
    for (severity, code), number in seen.items():
        if number > _SHOWN_OF_A_KIND:
            say(f"… and {counted(number - _SHOWN_OF_A_KIND, f'more {severity}')} of the kind {code}; --json lists all")


def finish(as_json: bool, diagnostics: Iterable[Diagnostic], data: Mapping[str, object] | None = None) -> None:
    """Print the diagnostics and, with --json, the one object. Call it once, before any summary for people."""
    found = [*repeated_options(), *diagnostics]
    tell(found)
    if as_json:
        _write(json.dumps({"format": 1, **(data or {}), "diagnostics": [d.to_json() for d in found]}, indent=2))


def reporting(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --json (as `as_json`), and turns a PnpError or a file that cannot be used into exit status 1."""

    @click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
    @wraps(command)
    def run(**options: Any) -> None:
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(errors="replace")  # A legacy console cannot show every character.
        click.get_current_context().meta[_ANSWERS] = sys.stdout or _closed()
        try:
            with redirect_stdout(sys.stderr):
                command(**options)
        except BrokenPipeError:
            raise
        except (PnpError, OSError, MemoryError) as error:
            finish(options["as_json"], _explained(error).diagnostics)
            sys.exit(1)

    return run


def _closed() -> TextIO:
    """Stands for a standard output that was closed before pnp began."""
    stream = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    stream.close()
    return stream


def _explained(error: Exception) -> PnpError:
    if isinstance(error, PnpError):
        return error
    if isinstance(error, OSError):
        message = f"cannot use {error.filename or 'a file'}: {error.strerror or error}"
        return fault("unreadable-file", message, hint="check the path, its permissions and the free space")
    return fault("limit", "this needs more memory than there is", hint="split the game, or use smaller art")


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields `progress(stage, done, total)`. A bar shows only on a terminal, and only once the work proves long."""
    started = time.monotonic()
    with ExitStack() as stack:
        update: Callable[[str, int, int], None] | None = None

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal update
            if update is None and time.monotonic() - started > _QUIET_SECONDS:
                update = _open_bar(stack) if sys.stderr.isatty() else lambda *_: None
            if update:
                update(stage, done, total)

        yield progress


def _open_bar(stack: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
    task = bar.add_task("")
    return lambda stage, done, total: bar.update(task, description=escape(plain(stage)), completed=done, total=total)
