"""A component's table in game.toml, and the template of the game's own that it names."""

import re
from itertools import count
from pathlib import Path
from typing import Any

from pnp.api.schemas import TEMPLATE_SCHEMA
from pnp.diagnostics import NOWHERE, quoted
from pnp.editing.draft import Draft
from pnp.editing.folder import is_bundled
from pnp.editing.operations import Configure, Target
from pnp.editing.refusal import Refused
from pnp.editing.toml_values import value_text
from pnp.expressions.compiled import is_template
from pnp.model.deck import UNITS
from pnp.model.game import KeyPath
from pnp.template.read import OWN, template_paths
from pnp.units import CARD_SIZES

_NAMING = ("template", "back", "base", "front", "sides", "top", "bottom", "under", "cover", "back_cover", "title_block")
"""The keys that name a template."""
_CONFIGURED = (
    *_NAMING,
    *("title", "label", "caption", "card_size", "size", "shape", "colour", "icon", "art", "count", "vars"),
    *("name_column", "count_column", "sheet"),
)


def configure(draft: Draft, operation: Configure) -> None:
    _declare(draft, operation.table)
    for key, value in operation.keys.items():
        path = key_path(key)
        if path[0] not in _CONFIGURED:
            raise Refused("unknown-key", f"the editor does not set {quoted(key)}", "write it in game.toml")
        draft.game_file().set((*operation.table, *path), value)


def key_path(key: str) -> tuple[str, ...]:
    """ "vars.accent" and "low.fill" have two parts."""
    return tuple(key.split(".", 1)) if key.startswith(("vars.", "low.")) else (key,)


def own_template(draft: Draft, target: Target) -> tuple[str, str]:
    """The name of the target's template, and that of its file. A bundled one is first extended by a new file."""
    game, keys, name = draft.game, target.keys, target.template
    forced = bool(game.request.template) and keys[:1] == ("decks",) and keys[-1] == "template"
    written: Any = None if game.bare or forced or not keys else draft.game_file().get(*keys)
    if keys and keys[-1] not in _NAMING:
        raise Refused("bad-request", f"{keys[-1]} does not name a template")
    # The page may not have seen that an earlier edit pointed game.toml elsewhere.
    if isinstance(written, str) and not is_template(written):
        name = written
    if not (paths := template_paths(game, name, NOWHERE)):
        raise Refused("unknown-template", f"there is no template {quoted(name)}", "mend its name in game.toml")
    if not is_bundled(paths[0]) or is_bundled(draft.folder.path):
        return name, draft.folder.writable(paths[0])
    draft.require_folder()
    if forced:
        hint = f'start again without --template, and choose "{name}" as the deck\'s look'
        raise Refused("read-only", "--template stands over the deck's own template", hint)
    if keys and not is_template(written):
        name = _free_name(draft, keys)
        _declare(draft, keys[:2] if keys[0] != UNITS else keys[:1])
        _keep_size(draft, keys)
        draft.game_file().set(keys, name)
    elif name.startswith(OWN):
        hint = f'write it without "{OWN}", so that a file of the game can take its place'
        raise Refused("read-only", f"this template is asked for as {name}", hint)
    # Where a cell or an expression chooses the template, a file of the same name takes its place.
    file = f"templates/{Path(name).stem}.toml"
    schema = f"#:schema ../{TEMPLATE_SCHEMA}\n" * (game.folder / TEMPLATE_SCHEMA).is_file()
    draft.write(file, f"{schema}format = 1\nextends = {value_text(OWN + paths[0].stem)}\n".encode())
    return name, draft.folder.writable(file)


def _free_name(draft: Draft, keys: KeyPath) -> str:
    """One that hides no other template."""
    words = [*keys[keys[0] != UNITS : -1], *["box"] * (keys[0] == "boxes"), *[keys[-1]] * (keys[-1] != "template")]
    stem = re.sub(r"[^\w-]+", "-", "-".join(map(str, words)))
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if not template_paths(draft.game, name, NOWHERE))


def _declare(draft: Draft, table: KeyPath) -> None:
    """Sees that a component has a table. The units need none, nor do the boxes that each deck gets by itself."""
    game, file = draft.game, draft.game_file()
    if table == (UNITS,):
        return
    if len(table) != 2 or table[0] not in ("decks", "pieces", "boards", "boxes", "documents"):
        raise Refused("bad-request", f"{'.'.join(map(str, table))[:80]} is no component")
    if table[0] == "boxes" and not file.get("boxes") and table[1] in game.decks:
        for deck in game.decks:  # Once one box is declared, no deck gets one by itself.
            file.set(("boxes", deck, "holds"), [deck])
    if file.get(*table) is None and not (table[0] == "documents" and table[1] in game.document_names):
        raise Refused("unknown-name", f"game.toml has no [{table[0]}.{str(table[1])[:80]}]", "reload the page")


def _keep_size(draft: Draft, keys: KeyPath) -> None:
    """A wide list is moved to a larger card only while it has no template, so that size must be written down."""
    file, deck = draft.game_file(), draft.game.decks.get(str(keys[1])) if keys[::2] == ("decks", "template") else None
    chosen = draft.game.request.card_size or file.get("card_size") or file.get(*keys[:2], "card_size")
    if deck and not chosen and deck.card_size != CARD_SIZES["poker"]:
        file.set((*keys[:2], "card_size"), next(name for name, size in CARD_SIZES.items() if size == deck.card_size))
