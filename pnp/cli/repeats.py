"""Options that take one value and were given several. The last wins, as is usual, but not in silence."""

import click

from pnp.diagnostics import Diagnostic, clipped

ARGUMENTS = "pnp.arguments"
"""The key under which the context keeps the command's arguments as they were typed."""


def repeated_options() -> list[Diagnostic]:
    """A note for each option of the running command whose earlier values were dropped. They are given only once."""
    context = click.get_current_context(silent=True)
    if context is None:
        return []
    options = {flag: each for each in context.command.params if isinstance(each, click.Option) for flag in each.opts}
    given: dict[click.Option, list[str]] = {}
    words = iter(context.meta.pop(ARGUMENTS, ()))
    for word in words:
        flag, equals, value = word.partition("=")
        if (option := options.get(flag)) and not option.is_flag:
            given.setdefault(option, []).append(value if equals else next(words, ""))
    return [_note(option, values) for option, values in given.items() if not option.multiple and len(set(values)) > 1]


def _note(option: click.Option, values: list[str]) -> Diagnostic:
    dropped = ", ".join(f'"{clipped(value, 40)}"' for value in dict.fromkeys(values) if value != values[-1])
    message = f'{option.opts[0]} takes one value, so the last, "{clipped(values[-1], 40)}", is used and not {dropped}'
    return Diagnostic("note", "option-repeated", message, hint="give it once, or run the command once for each value")
