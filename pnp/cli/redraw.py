"""Shows a person no more of the table than has changed."""

from difflib import SequenceMatcher

_SHORT = 10
"""A drawing of no more lines than this is always shown whole."""
_HEADING = "Changed on the table (? shows all of it):"


def news(before: str, now: str) -> str:
    """What to print of the drawing `now` for someone who has seen `before`: nothing, its changed lines, or all."""
    if now == before:
        return ""
    old, new = before.splitlines(), now.splitlines()
    steps = SequenceMatcher(None, old, new, autojunk=False)
    changes = [(kind, new[start:end]) for kind, _, _, start, end in steps.get_opcodes() if kind != "equal"]
    lines = [line for _, lines in changes for line in lines]
    if len(new) <= _SHORT or not lines or 2 * len(lines) > len(new) or any(kind == "delete" for kind, _ in changes):
        return now
    return "\n".join([_HEADING, *lines])
