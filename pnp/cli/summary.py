"""What a build tells a person when it is done: each file, and how to print it."""

from collections import Counter
from collections.abc import Sequence

from pnp.cli.terminal import say
from pnp.components.roles import is_picture
from pnp.diagnostics import counted
from pnp.kits.home.choices import paper_title, parse_paper
from pnp.kits.manifest import Kit, KitFile
from pnp.model.game import Game
from pnp.resources import shown

_MOST_LINES = 20
_LONGEST_PATH = 64
_IMAGES = {"card-front": "card front", "card-back": "card back"}


def summarise(game: Game, kit: Kit) -> None:
    say()
    say(f"{game.title}{_contents(kit)}", bold=True)
    if kit.remove is not None and not kit.files:
        say("  No card is new or different, so there is nothing to print.")
    files = [file for file in kit.files if file.path.suffix != ".png"]
    names = [shown(file.path) for file in files]
    if any(len(name) > _LONGEST_PATH for name in names):
        say(f"  In {shown(files[0].path.parent)}:")
        names = [file.path.name for file in files]
    for name, file in zip(names, files, strict=True):
        say(f"  {name:<{max(map(len, names))}}  {_pages(file):>9}  {file.print}")
    for role, number in Counter(file.role for file in kit.files if file.path.suffix == ".png").items():
        images = counted(number, _IMAGES[role]) if role in _IMAGES else f"{counted(number, 'image')} of the {role}"
        say(f"  {shown(kit.files[0].path.parent)}: {images}")
    if kit.changes:
        say("What changed:", bold=True)
        for change in kit.changes[:_MOST_LINES]:
            say(f"  {change.name or 'A card with no name'}: {change.text}")
        if len(kit.changes) > _MOST_LINES:
            say(f"  … and {len(kit.changes) - _MOST_LINES:,} more, which manifest.json and --json list")
    if kit.remove:
        say("Take out of the old deck:", bold=True)
        for deck, name, copies in kit.remove[:_MOST_LINES]:
            say(f"  {copies} × {name or 'a card with no name'} ({deck})")
        if len(kit.remove) > _MOST_LINES:
            say(f"  … and {len(kit.remove) - _MOST_LINES:,} more, which manifest.json and --json list")
    roles = {file.role for file in kit.files}
    if game.boxes and "guide" in roles and "box" not in roles:
        say("For its tuck box, add --box.")
    if _may_want_a_look(game, kit):
        say("For another look, add --template playtest (hardly any ink), fantasy or modern.")


def advise(kits: Sequence[Kit], paper: str, ink: str) -> None:
    """The closing advice for a home printer."""
    title = paper_title(parse_paper(paper))
    other = "For A4, add --paper a4." if title == "Letter" else "For US Letter, add --paper letter."
    say()
    say(f'Print on {title} paper at actual size (100%), never "fit to page". {other}')
    if any("flip on" in file.print for kit in kits for file in kit.files if file.role not in ("rules", "document")):
        say("Try one sheet first. If backs miss their fronts, run `pnp calibrate`, or add --layout fold.")
    if ink == "full":
        say("To save ink, add --ink low.")


def _may_want_a_look(game: Game, kit: Kit) -> bool:
    """Where cards were printed at home, and nobody has designed any: --template replaces the look of every deck."""
    designed = any(deck.template or deck.shape for deck in game.decks.values())
    printed = any(file.role == "cards" for file in kit.files) and not any(file.role == "note" for file in kit.files)
    return printed and kit.remove is None and not designed and not _only_pictures(game)


def _only_pictures(game: Game) -> bool:
    """Whether the cards are finished pictures, with no words to set."""
    return all(is_picture(card.name) for deck in game.decks.values() for card in deck)


def _contents(kit: Kit) -> str:
    if not kit.decks:
        return ""
    cards = counted(sum(kit.decks.values()), "card" if kit.remove is None else "new or changed card")
    several = 1 < len(kit.decks) <= 8
    return f": {cards}" + (f" ({', '.join(f'{deck} {n:,}' for deck, n in kit.decks.items())})" if several else "")


def _pages(file: KitFile) -> str:
    return counted(file.pages, "page") if file.pages else ""
