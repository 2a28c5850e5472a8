"""What the editor may ask for, and what it is told. In JSON each operation is an object with its name under "op"."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from pnp.template.read import Template

Ref = str | int
"""An element: its id, or else its index in `Template.elements` as the edit found them, before its first operation."""


class Target(Struct, frozen=True, forbid_unknown_fields=True):
    """The template of one side of a component. `target_of` gives it for a face, and the page hands it back as it is.

    Where that template is bundled, the first edit gives the game one of its own that extends it, and points game.toml
    to that. The target goes on meaning the same side.
    """

    keys: tuple[str | int, ...]
    """Where game.toml names it, or would: `["decks", "ships", "back"]`. Empty where a cell chooses it."""
    template: str


def target_of(template: Template) -> Target:
    return Target(template.named_at, template.name)


class _Operation(Struct, frozen=True, forbid_unknown_fields=True, tag_field="op", tag=str.lower):
    pass


class Set(_Operation, frozen=True):
    """Sets keys of an element, or with no element those at the top of the template.

    A value of null takes the key out of the game's own template, so an inherited value shows again. "low.fill" and
    "vars.accent" reach into those tables. Where three of left, width and right would stand, one that is not given
    gives way: the one given as null, or else the far one. Values are written as they come, units and expressions too.
    """

    keys: dict[str, Any]
    element: Ref | None = None


class Add(_Operation, frozen=True):
    """A new element. `keys` must hold its "type"; its "id" is made from that if it has none, and is made unique."""

    keys: dict[str, Any]
    parent: Ref | None = None
    before: Ref | None = None
    """The sibling that it is drawn just before, and so lies under. With none it is the last of its siblings."""


class Duplicate(_Operation, frozen=True):
    """A copy with a new id, and of its members too, just above the original. `keys` are then set on the copy."""

    element: Ref
    keys: dict[str, Any] = {}


class Delete(_Operation, frozen=True):
    """With its members. What is inherited cannot be taken out, so it gets `when = false`."""

    element: Ref


class Hide(_Operation, frozen=True):
    """A condition that it has is kept, and holds again once it is shown. `hiding.is_hidden` knows both forms."""

    element: Ref
    hidden: bool = True


class Move(_Operation, frozen=True):
    """Changes an element's place in the order, or its parent.

    It keeps its placing keys, which a new parent measures from its own edges, so a Set should follow then.
    """

    element: Ref
    before: Ref | None = None
    """As for Add."""
    parent: Ref | UnsetType | None = UNSET
    """Left out, it stays; null is the face itself."""


class Rename(_Operation, frozen=True):
    """Gives another id to an element that is not inherited."""

    element: Ref
    id: str


class Configure(_Operation, frozen=True):
    """Sets keys of a component's table in game.toml, or with null takes them out, as in `{"back": "sigil-back"}`."""

    table: tuple[str, ...]
    """As `["decks", "ships"]`, `["units"]` or `["pieces", "crate"]`."""
    keys: dict[str, Any]
    """ "vars.accent" reaches into its variables."""


class Cells(_Operation, frozen=True):
    """Changes cells of a card in a CSV. A key that is no column of the list adds one, with that header."""

    deck: str
    line: int
    """The card's, in its list."""
    cells: dict[str, str]
    """By the column's key, or "name" or "count"."""


class AddCard(_Operation, frozen=True, tag="add-card"):
    deck: str
    cells: dict[str, str] = {}
    after: int | None = None
    """The line of the card that it follows. With none, it follows the last."""


class RemoveCard(_Operation, frozen=True, tag="remove-card"):
    deck: str
    line: int


TemplateOperation = Set | Add | Duplicate | Delete | Hide | Move | Rename
ListOperation = Cells | AddCard | RemoveCard


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """One step to undo. All of its operations are saved, or none."""

    revision: int
    """Of what the page showed. The edit is refused if a file that it needs has been changed outside since."""
    operations: tuple[TemplateOperation | ListOperation | Configure, ...]
    target: Target | None = None
    """Needed by the operations on a template."""
    label: str = "Edit"
    """What the page calls the step, as in "Move title"."""
    merge: str = ""
    """Edits in a row with the same word here are undone as one, as a run of nudges should be."""


class Saved(Struct, frozen=True):
    """The answer to an edit, an undo or a redo, once the game has been read again."""

    revision: int
    undo: str | None
    """The label of the step that would be undone next, if there is one."""
    redo: str | None
    files: tuple[str, ...] = ()
    """Those that changed, by their names in the game's folder."""
    created: tuple[str, ...] = ()
    """The id of each element that was added, duplicated or renamed; or the name by which to use a dropped file."""
