"""`pnp translate`."""

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.terminal import finish, progress_bar, reporting, say
from pnp.diagnostics import counted
from pnp.model.request import Request
from pnp.resources import shown


@click.command("translate", cls=SectionedCommand, leading=("--lang",), unlisted=("--variant", "--set"))
@game_options()
@reporting
def command(request: Request, as_json: bool) -> None:
    """Write every text of a game to a gettext .po file in its folder, which --lang then reads.

    Run again, it keeps the translations, adds what is new, and marks those whose originals have changed.
    """
    from pnp.api.translate import translate_request

    if request.lang is None:
        raise click.UsageError("Name the language with --lang, as in --lang de.")
    if request.variants or request.settings:
        raise click.UsageError("The file holds the texts of every variant; leave out --variant and --set.")
    with progress_bar() as progress:
        result = translate_request(request, progress)
    finish(as_json, result.diagnostics, result.to_json())
    say(f"Wrote {shown(result.path)}", bold=True)
    if total := result.done + result.stale + result.left:
        say(f"  {counted(total, 'text')}: {result.done:,} translated, {result.left:,} to do")
    if result.stale:
        say(f"  {result.stale:,} marked fuzzy, as the original has changed: check each, and take the mark off")
    if result.obsolete:
        say(f"  {result.obsolete:,} no longer used, and kept at the end as obsolete")
    if result.own_words_left:
        say(f"  {result.own_words_left:,} of pnp's own words to do, for the guide, labels and footers")
    for name in result.documents_left:
        say(f"  {name} is still to be written")
