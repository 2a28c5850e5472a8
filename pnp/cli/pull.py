"""pnp pull"""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnp.cli.command import LOOK, SectionedCommand
from pnp.cli.options import game_options, no_game
from pnp.cli.terminal import finish, reporting, say
from pnp.diagnostics import Report, clipped, counted
from pnp.model.request import Request
from pnp.resources import shown

if TYPE_CHECKING:
    from pnp.api.pull import Pulled
    from pnp.loading.web.differences import Differences

_MOST_LINES = 20
_DONE = {"created": "Saved {}", "updated": "Updated {}", "unchanged": "{} is up to date"}
_NOT_DONE = {"kept": "Kept {}, with its local edits", "failed": "Left {} as it was"}
_WOULD = {"created": "Would save {}", "updated": "Would update {}"}


@click.command("pull", cls=SectionedCommand, unlisted=LOOK)
@game_options(required=False)
@click.option("--deck", "decks", metavar="ID", multiple=True, help="Pull only this deck's source. Repeatable.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--force", is_flag=True, help="Replace a file that has local edits, and save it beside the new one.")
@reporting
def command(request: Request, decks: tuple[str, ...], dry_run: bool, force: bool, as_json: bool) -> None:
    """Fetch each deck's `source` into the deck's own file, and show what changed.

    No other command fetches a source. With no --game, it pulls the game in this folder.
    """
    from pnp.api.pull import pull_request

    if not request.game and not Path("game.toml").is_file():
        raise no_game()
    report = Report()
    request = replace(request, game=request.game or ".")
    results = pull_request(request, report, decks=decks, force=force, dry_run=dry_run, starting=_announce)
    for result in results:
        _describe(result, dry_run)
    finish(as_json, report, {"sources": list(map(_as_json, results))})
    if report.failed:
        sys.exit(1)


def _announce(address: str) -> None:
    say(f"Fetching {clipped(address, 500)}")


def _as_json(result: Pulled) -> dict[str, object]:
    return {
        "address": result.address,
        "file": shown(result.file),
        "status": result.status,
        "backup": result.backup and shown(result.backup),
        "decks": {
            deck_id: change._asdict() | {"edits": [edit._asdict() for edit in change.edits]}
            for deck_id, change in result.decks.items()
        },
    }


def _describe(result: Pulled, dry_run: bool) -> None:
    say((_DONE | _NOT_DONE | (_WOULD if dry_run else {}))[result.status].format(shown(result.file)), bold=True)
    if result.backup:
        say(f"  Your edits are in {shown(result.backup)}")
    for deck_id, change in result.decks.items() if result.status != "unchanged" else ():
        size = counted(change.size_after, "card")
        if result.status == "created" or not change.any:
            say(f"  {deck_id}: {size}" + ", none changed" * (result.status != "created"))
            continue
        where = "at the source, against" if result.status == "kept" else "now, from"
        say(f"  {deck_id}: {size} {where} {change.size_before:,}")
        lines = _changes(change)
        for line in lines[:_MOST_LINES]:
            say(f"    {line}")
        if len(lines) > _MOST_LINES:
            say(f"    … and {counted(len(lines) - _MOST_LINES, 'more change')}; --json lists all")


def _changes(change: Differences) -> list[str]:
    lines = [f"+ {clipped(name, 60)}" for name in change.added] + [f"- {clipped(name, 60)}" for name in change.removed]
    for card, column, before, after in change.edits:
        # Two long texts may differ only near their ends.
        same = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), len(min(before, after)))
        was, now = (clipped("…" + text[same - 15 :] if same > 25 else text, 40) for text in (before, after))
        lines.append(f'~ {clipped(card, 30)}, {column}: "{was}" is now "{now}"')
    return lines
