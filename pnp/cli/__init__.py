"""The `pnp` command. A command's module is imported only when it runs, which keeps `--help` quick."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from pnp import __version__

_GROUPS = {
    "Print a game": {
        "list": "List the bundled games.",
        "build": "Make the print kit of a game or a spreadsheet.",
        "calibrate": "Print a sheet that measures your printer.",
    },
    "Make your own": {
        "new": "Start a game of your own.",
        "preview": "Watch a game in the browser as you edit it.",
        "edit": "Design cards by dragging, in the browser.",
        "pull": "Fetch the lists that a game keeps on the web.",
        "translate": "Write a game's texts to a file for a translator.",
    },
    "Check and test it": {
        "show": "Show what was read: decks, counts and units.",
        "validate": "Find every problem before any paper is spent.",
        "odds": "Work out exact chances for draws and dice.",
        "simulate": "Let bots play many games, or deal sample hands.",
        "balance": "Find the broken card, and the change that mends it.",
        "play": "Play or watch one game in the terminal.",
    },
    "Share it": {
        "export": "Write PNGs, SVGs, or a table to play on online.",
        "release": "Pack every edition of a game into one zip, to publish.",
    },
}
COMMANDS = {name: about for group in _GROUPS.values() for name, about in group.items()}


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """Commands explain their own failures. What is left is click's own output, such as --help to a full disk."""
        try:
            return super().main(*arguments, **options)
        except OSError as error:
            from pnp.cli.terminal import lose_output

            lose_output(error)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"pnp.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from pnp.cli.repeats import ARGUMENTS

        ctx.meta[ARGUMENTS] = args[1:]
        if args[0] in COMMANDS or args[0].startswith("-") or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        from pnp.diagnostics import suggest

        raise click.UsageError(f'There is no command "{args[0]}"; {suggest(args[0], COMMANDS)}', ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, group in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), about) for name, about in group.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        """click's own would import every command for its line of help."""
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=about) for name, about in COMMANDS.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Run `pnp list` to see the bundled games, then `pnp build --game ID`, or `pnp build --game my-cards.xlsx`.",
)
@click.version_option(__version__, prog_name="pnp")
def main() -> None:
    """Print-and-play kits from spreadsheets: cards, boards and rulebooks, checked and simulated."""
    # A large deck is a million small objects with few cycles. The collector need not keep searching them.
    # A build keeps nearly all that it makes, and then ends.
    building = click.get_current_context().invoked_subcommand == "build"
    gc.set_threshold(4_000_000 if building else 100_000, 50, 100)
    atexit.register(gc.freeze)
