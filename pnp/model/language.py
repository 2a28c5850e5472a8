"""Language tags, as BCP 47 spells them."""

import re

from pnp.diagnostics import BadValue, quoted

ENGLISH = "en"
"""The language of pnp's own words, and of a game that names none."""

TWO_FORMS = "nplurals=2; plural=(n != 1);"
_FEW = "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)"
_PLURALS = {
    "id ja ko ms th vi zh": "nplurals=1; plural=0;",
    "fa fr hi pt-BR": "nplurals=2; plural=(n > 1);",
    "cs sk": "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);",
    "pl": f"nplurals=3; plural=(n==1 ? 0 : {_FEW} ? 1 : 2);",
    "be bs hr ru sr uk": f"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : {_FEW} ? 1 : 2);",
    "ro": "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);",
    "ar": "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);",
}
_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?((?:-[a-z0-9]{5,8}){0,2})")


def language_tag(text: str) -> str:
    """The tag in its usual spelling: pt_br gives pt-BR. Raises BadValue for what is not a tag."""
    match = _TAG.fullmatch(text.strip().lower().replace("_", "-"))
    if not match:
        raise BadValue(f"{quoted(text)} is not a language tag", "write a code such as en, de or pt-BR")
    language, script, region, variants = match.groups("")
    return "-".join(filter(None, [language, script.title(), region.upper()])) + variants


def broader(tag: str) -> list[str]:
    """The tag, then each wider one that can stand in for it: de-AT, de."""
    parts = tag.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


def reads_alike(first: str, second: str) -> bool:
    """Whether the two differ at most in their region, as en and en-GB do, so that either's text serves the other."""
    one, other = ([part for part in tag.split("-") if part.istitle()] for tag in (first, second))
    return broader(first)[-1] == broader(second)[-1] and one == other


def plural_forms(tag: str) -> str:
    """The language's rule for plurals, as a .po file's header gives it. One that is not listed has that of English."""
    rules = (rule for tags, rule in _PLURALS.items() for each in broader(tag) if each in tags.split())
    return next(rules, TWO_FORMS)
