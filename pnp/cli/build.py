"""`pnp build`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from pnp.cli.command import SectionedCommand
from pnp.cli.options import Command, game_options, no_game, strict_option
from pnp.cli.paper import back_offset_option, flip_option, max_dpi_option, out_option, paper_option
from pnp.cli.terminal import finish, progress_bar, reporting, say
from pnp.diagnostics import Diagnostic, PnpError
from pnp.model.request import Request

if TYPE_CHECKING:
    from pnp.kits.manifest import Kit
    from pnp.model.game import Game

_FOR_SERVICES = frozenset({"out", "paper", "only", "service", "icc", "max_dpi", "strict"})


def _choice(name: str, *values: str, about: str) -> Callable[[Command], Command]:
    return click.option(name, type=click.Choice(values, False), default=values[0], show_default=True, help=about)


@click.command(
    cls=SectionedCommand,
    leading=("--paper", "--ink", "--template", "--lang"),
    sections={
        "Backs": ("--layout", "--flip", "--manual-duplex", "--reverse-backs", "--back-offset"),
        "Cutting": ("--bleed", "--marks", "--cutter"),
        "What the kit holds": ("--box", "--card-thickness", "--booklet", "--boards", "--combine", "--max-dpi", "--all"),
        "Reprinting": ("--only", "--changed", "--since"),
        "Ordering from a print service": ("--service", "--icc"),
    },
    epilog="""\b
Examples:
  pnp build --game my-cards.xlsx --paper letter
  pnp build --game my-game --layout fold --ink low
  pnp build --game my-game --changed
  pnp build --game my-game --service thegamecrafter""",
)
@game_options(required=False)
@click.option("--all", "every", is_flag=True, help="Build every bundled game.")
@out_option
@paper_option
@_choice("--layout", "duplex", "fold", "fronts", about="Backs on the other side, beside the fronts to fold, or none.")
@flip_option
@click.option("--manual-duplex", is_flag=True, help="Fronts and backs as two files, to turn the paper by hand.")
@click.option("--reverse-backs", is_flag=True, help="As --manual-duplex, with the last sheet's back first.")
@click.option("--bleed", metavar="MM", default="0", help="Bleed round each card, up to 6. By default cards are butted.")
@_choice("--marks", "ticks", "crosses", "guides", "none", about="Cut marks. Crosses and guides need --bleed.")
@_choice("--ink", "full", "low", about="Full colour, or outlines on white.")
@back_offset_option
@_choice("--boards", "tiled", "whole", "fit", about="True size over several sheets, one large page, or shrunk to one.")
@click.option("--only", metavar="KIND:NAME", multiple=True, help="Only deck:ID, role:ROLE or card:NAME. Repeatable.")
@click.option("--changed", is_flag=True, help="Only the cards that differ from this edition's last full build.")
@click.option("--since", metavar="MANIFEST", help="As --changed, against the manifest.json of the copy on the table.")
@click.option("--combine", is_flag=True, help="Add one bookmarked PDF of the whole kit, for a copy shop.")
@click.option("--booklet", is_flag=True, help="The rulebook at half size, to fold and staple.")
@click.option("--box", is_flag=True, help="Add the game's tuck boxes, or one for each deck.")
@click.option("--card-thickness", metavar="MM", default="0.32", show_default=True, help="Of one card, for --box.")
@click.option(
    "--cutter",
    type=click.Choice(["silhouette", "svg"], False),
    help="Add cut files: DXF with registration marks for a Silhouette, or SVG for lasers and other cutters.",
)
@click.option(
    "--service",
    metavar="NAME",
    help="Files to order from drivethrucards, makeplayingcards, thegamecrafter, print-shop[-x4], or a .toml profile.",
)
@click.option("--icc", metavar="FILE", help="The printer's own CMYK profile, with --service.")
@max_dpi_option
@strict_option
@reporting
def command(request: Request, every: bool, as_json: bool, **options: Any) -> None:
    """Make the print kit of a game or a spreadsheet: cards, boards, pieces, rules and a printing guide.

    Nothing is written if the game has errors. A game's own Python is never run.
    """
    from pnp.cli.summary import advise, summarise

    if options["service"] is not None:
        options = _for_service(options)
    if every:
        _build_all(request, as_json, options)
        return
    if not request.game:
        raise no_game(", or use --all")
    game, kit = _build(request, options)
    finish(as_json, kit.diagnostics, kit.to_json())
    summarise(game, kit)
    if kit.files and "layout" in options:
        advise([kit], options["paper"], options["ink"])


def _for_service(options: dict[str, Any]) -> dict[str, Any]:
    """Without the options for printing at home. One that was typed is refused; one from the environment is not."""
    source = click.get_current_context().get_parameter_source
    typed = [name for name in options if name not in _FOR_SERVICES and source(name) is ParameterSource.COMMANDLINE]
    if typed:
        flags = ", ".join("--" + name.replace("_", "-") for name in typed)
        raise click.UsageError(f"--service sets its own layout, bleed and ink; leave out {flags}")
    return {name: options[name] for name in _FOR_SERVICES}


def _build(request: Request, options: dict[str, Any]) -> tuple["Game", "Kit"]:
    from pnp.api.build import build
    from pnp.kits.home.choices import OptionError
    from pnp.loading.game import read_game

    game = read_game(request)
    try:
        with progress_bar() as progress:
            return game, build(game, progress=progress, **options)
    except OptionError as error:
        raise click.UsageError(str(error)) from None


def _build_all(request: Request, as_json: bool, options: dict[str, Any]) -> None:
    """Each game stands alone: one with errors writes nothing, and the others are still built."""
    from pnp.cli.summary import advise, summarise
    from pnp.resources import bundled_games

    if request.game or request.variants or request.settings or options.get("since"):
        raise click.UsageError(
            "--all builds every bundled game as it stands; leave out --game, --variant, --set and --since"
        )
    built: list[tuple[Game, Kit]] = []
    found: list[Diagnostic] = []
    passed_over: list[Diagnostic] = []
    for game_id in bundled_games():
        try:
            built.append(_build(replace(request, game=f"bundled:{game_id}"), options))
            found += built[-1][1].diagnostics
        except PnpError as error:
            errors = {each.code for each in error.diagnostics if each.severity == "error"}
            (passed_over if errors == {"nothing-selected"} else found).extend(error.diagnostics)
    found = list(dict.fromkeys(found if built else found + passed_over))
    finish(as_json, found, {"builds": [{"game": game.id, **kit.to_json()} for game, kit in built]})
    for game, kit in built:
        summarise(game, kit)
    if built and "layout" in options:
        advise([kit for _, kit in built], options["paper"], options["ink"])
    if any(each.severity == "error" for each in found):
        say("\nA game with errors was not built.", fg="red")
        sys.exit(1)
