"""Language tags, as BCP 47 spells them."""

import re

from pnp.diagnostics import BadValue, clipped

ENGLISH = "en"
"""The language of pnp's own words, and of a game that names none."""

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?((?:-[a-z0-9]{5,8}){0,2})")


def language_tag(text: str) -> str:
    """The tag in its usual spelling: pt_br gives pt-BR. Raises BadValue for what is not a tag."""
    match = _TAG.fullmatch(text.strip().lower().replace("_", "-"))
    if not match:
        raise BadValue(f'"{clipped(text, 40)}" is not a language tag', "write a code such as en, de or pt-BR")
    language, script, region, variants = match.groups("")
    return "-".join(filter(None, [language, script.title(), region.upper()])) + variants


def broader(tag: str) -> list[str]:
    """The tag, then each wider one that can stand in for it: de-AT, de."""
    parts = tag.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]
