"""What any build of a game would find. Each kit is planned as a build plans it, and none is written."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike

from pnp.checks.pipeline import Review, check
from pnp.checks.purpose import PLAY, Purpose
from pnp.diagnostics import Diagnostic, PnpError, Report, counted
from pnp.kits.home.cards import selected_runs
from pnp.kits.home.choices import Choices
from pnp.kits.home.kit import plan_kit
from pnp.kits.home.selection import Selection
from pnp.kits.purposes import home_purpose, service_purpose
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.progress import Progress
from pnp.sheets.grid import Setup
from pnp.units import PAPER_SIZES, Size

_MOST_VARIANTS = 50
_ADVICE = ("butted-edges", "marks-near-edge", "option-ignored")
"""Notes about the options of one build, which say nothing of the game."""


def validate_game(
    game: Game, paper: Size | None, service: str | PathLike[str] | None, strict: bool, progress: Progress | None
) -> list[Diagnostic]:
    """For a service, or for home on `paper`; with neither, for A4 in full colour and for Letter in low ink."""
    choices, found = Choices(Setup(paper or PAPER_SIZES["a4"]), box=bool(game.boxes)), Report()
    home = home_purpose(game, choices, Selection(), strict)
    purpose = home if service is None else service_purpose(game, service, home, found)
    review = check(game, purpose, progress)
    if Report(game.diagnostics).over_limit:
        return review.diagnostics
    review.report.extend(found)
    if not game.request.variants and not check(game, PLAY).failed:
        review.report.extend(_broken_variants(game))
    if purpose.service:
        return _for_service(review, home)
    if cover := game.release.cover:
        review.run(lambda: review.components.studio.art(cover, game.origin.place("release", "cover")))
    diagnostics = _planned(review, choices, paper_given=paper is not None)
    if not review.failed:
        other = Choices(Setup(paper or PAPER_SIZES["letter"]), ink="low", box=True)
        diagnostics += _new_in_edition(review, other, diagnostics)
    return diagnostics


def _for_service(review: Review, home: Purpose) -> list[Diagnostic]:
    """What the service does not make is still checked, but its warnings do not stop the order."""
    from pnp.kits.order import plan_order

    plan_order(review)
    ordered = review.diagnostics
    rest = check(review.game, home.only(lambda role, card: not review.purpose.takes(role, card)), review.progress)
    told = {(found.code, found.message, found.place) for found in ordered}
    return ordered + [found for found in rest.diagnostics if (found.code, found.message, found.place) not in told]


def _planned(review: Review, choices: Choices, paper_given: bool) -> list[Diagnostic]:
    """A card that is too large for paper that nobody chose may well be meant for a larger one."""
    review.run(lambda: plan_kit(review, selected_runs(review.components, Selection()), choices, Selection()))
    kept = [found for found in review.diagnostics if found.code not in _ADVICE]
    return [replace(f, severity="note") if f.code == "does-not-fit" and not paper_given else f for f in kept]


def _new_in_edition(first: Review, choices: Choices, known: list[Diagnostic]) -> Iterator[Diagnostic]:
    """What only the other edition has. Its warnings are notes, as the game may never be printed that way."""
    game = first.game
    review = check(game, home_purpose(game, choices, Selection(), strict=False), first.progress)
    told = {(found.code, found.place) for found in known}
    flags = "--ink low --box" + " --paper letter" * (choices.upright != first.purpose.paper)
    for found in _planned(review, choices, paper_given=False):
        if found.severity != "note" and (found.code, found.place) not in told:
            severity = "note" if found.severity == "warning" else found.severity
            yield replace(found, severity=severity, message=f"with {flags}, {found.message}")


def _broken_variants(game: Game) -> Iterator[Diagnostic]:
    """A playable variant that would be refused is a warning here, since this edition is sound."""
    for name in [name for name, variant in game.variants.items() if variant.playable][:_MOST_VARIANTS]:
        try:
            found = check(read_game(replace(game.request, variants=(name,))), PLAY).diagnostics
        except PnpError as error:
            found = list(error.diagnostics)
        if errors := [each for each in found if each.severity == "error"]:
            message = f'the variant "{name}" has {counted(len(errors), "error")}: {errors[0].message}'
            hint = f"run this again with --variant {name}; if it is meant to fail, give it playable = false"
            yield Diagnostic("warning", "broken-variant", message, game.origin.place("variants", name), hint)
