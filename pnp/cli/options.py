"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pnp.cli.command import LOOKS
from pnp.diagnostics import BadValue, require_allowable
from pnp.model.language import language_tag
from pnp.model.request import ART_FITS, Request, parse_art_bleed
from pnp.units import CARD_SIZES, parse_size

Command = Callable[..., None]


def _card_size(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    try:
        if value is not None:
            parse_size(value, CARD_SIZES)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return value


def _language(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    try:
        return None if value is None else language_tag(value)
    except BadValue as error:
        raise click.BadParameter(str(error)) from None


def _art_bleed(_context: click.Context, _parameter: click.Parameter, value: str | None) -> float | None:
    try:
        return None if value is None else parse_art_bleed(value)
    except BadValue as error:
        raise click.BadParameter(str(error)) from None


def _settings(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    for value in values:
        if "=" not in value:
            raise click.BadParameter(f'"{value}" needs a value: write PARAMETER=VALUE or "DECK[Card name].FIELD=VALUE"')
    return values


def _allowed(_context: click.Context, _parameter: click.Parameter, codes: tuple[str, ...]) -> tuple[str, ...]:
    try:
        for code in codes:
            require_allowable(code)
    except BadValue as error:
        raise click.BadParameter(str(error)) from None
    return codes


lang_option = click.option(
    "--lang", metavar="TAG", callback=_language, help="The language to print in, such as de or pt-BR."
)

strict_option = click.option("--strict", is_flag=True, help="Treat warnings as errors.")

_READING_OPTIONS = [
    click.option("--sheet", metavar="NAME", multiple=True, help="Read only this sheet of a workbook. Repeatable."),
    click.option("--count-column", metavar="HEADER", help="The column that holds the number of copies."),
    click.option("--name-column", metavar="HEADER", help="The column that holds the card's name."),
    click.option("--encoding", metavar="NAME", help="The list's text encoding, where the guess is wrong."),
    click.option("--no-header", is_flag=True, help="The list's first row is a card."),
    click.option("--root", metavar="DIR", help="Let a bare list use pictures in this folder, as well as in its own."),
]

_GAME_OPTIONS = [
    click.option("--variant", "variants", metavar="NAME", multiple=True, help="Apply a variant. Repeatable."),
    click.option(
        "--set",
        "settings",
        metavar="KEY=VALUE",
        multiple=True,
        callback=_settings,
        help='Change PARAMETER=VALUE or "DECK[Card name].FIELD=VALUE" for this run. Repeatable.',
    ),
    lang_option,
    click.option(
        "--allow",
        metavar="CODE",
        multiple=True,
        callback=_allowed,
        help="Make this warning a note, as it is meant. Repeatable.",
    ),
    *_READING_OPTIONS,
    click.option(
        "--card-size",
        metavar="SIZE",
        callback=_card_size,
        help=f"{', '.join(CARD_SIZES)}, or WIDTHxHEIGHT as in 63x88mm or 2.5x3.5in.",
    ),
    click.option(
        "--template",
        metavar="NAME",
        help=f"The cards' look: {', '.join(LOOKS)} or a .toml file.",
    ),
    click.option(
        "--art-fit", type=click.Choice(ART_FITS, False), help="Crop pictures to their frames, or show them whole."
    ),
    click.option(
        "--art-bleed", metavar="MM", callback=_art_bleed, help="The bleed that whole-card pictures already have."
    ),
]


def reading_options(command: Command) -> Command:
    """How to read a list, for a command with no --game."""
    for option in reversed(_READING_OPTIONS):
        command = option(command)
    return command


def no_game(other_way: str = "") -> click.UsageError:
    here = "write --game . for the one in this folder" if Path("game.toml").is_file() else ""
    return click.UsageError(f"Name a game with --game{other_way}; {here or '`pnp list` shows the bundled games'}.")


def game_options(*, required: bool = True) -> Callable[[Command], Command]:
    """Adds --game and its companions, and hands the command one `request`.

    Where --game is optional and absent, `request.game` is empty.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(*, game: str | None, no_header: bool, **others: Any) -> None:
            if required and game is None:
                raise no_game()
            keys = [field.name for field in fields(Request) if field.name not in ("game", "header")]
            request = Request(game or "", header=not no_header, **{key: others.pop(key) for key in keys})
            command(request=request, **others)

        about = "A bundled game's id, a game folder, a list (CSV, XLSX, ODS, JSON, YAML…) or its web address."
        decorated: Command = run
        for option in reversed([click.option("--game", metavar="GAME", help=about), *_GAME_OPTIONS]):
            decorated = option(decorated)
        return decorated

    return decorate
