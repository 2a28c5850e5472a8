"""Puts a template's elements in a wanted order: by moving their tables where that does it, and else with `after`."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from pnp.editing.own_template import ELEMENT, Key, OwnTemplate
from pnp.editing.refusal import Refused


def arrange(template: OwnTemplate, wanted: Sequence[Key], moved: Sequence[Key]) -> None:
    """`moved` are those that are out of place, in their wanted order."""
    for key in moved:
        _place(template, wanted, key)
    _drop_dangling(template)
    # Other elements may have hung on those by `after`. They are set loose, then tied on again at the end of the file.
    loose: set[Key] = set()
    while misfits := _misfits(*([key for key in keys if key not in loose] for keys in (template.order(), wanted))):
        loose |= misfits
        _untie(template, misfits)
    for before, key in pairwise(wanted):
        if key in loose:
            template.write(key, ("after",), template.id_of(before))
            template.file.move(ELEMENT, template.index(key) or 0, len(template.file.get(ELEMENT)) - 1)
    if template.order() != list(wanted):
        raise Refused("unwritable", "pnp cannot write this order", "reorder the elements in a text editor")


def _place(template: OwnTemplate, wanted: Sequence[Key], key: Key) -> None:
    """The least that could do: its table goes beside its neighbour's, with `after` only if that is not enough."""
    position = wanted.index(key)
    before = wanted[position - 1] if position else None

    def placed() -> bool:
        order = template.order()
        return order.index(key) == (0 if before is None else order.index(before) + 1)

    if placed():
        return
    anchor = None if before is None else template.index(before)
    if "type" in template.own(key) and (index := template.index(key)) is not None:
        template.write(key, ("after",), None)
        if before is None or anchor is not None:
            template.file.move(ELEMENT, index, 0 if anchor is None else anchor + (anchor < index))
    if before is not None and not placed():
        _follow(template, key, before)
    elif not placed():  # Nothing can be put before another but by putting that after it.
        first = template.order()[0]
        _follow(template, key, first)
        _follow(template, first, key)


def _follow(template: OwnTemplate, key: Key, before: Key) -> None:
    template.write(key, ("after",), template.id_of(before))
    index = template.index(key) or 0
    template.file.move(ELEMENT, index, max(index, template.index(before) or 0))


def _drop_dangling(template: OwnTemplate) -> None:
    """An `after` cannot name an element whose table has moved below its own."""
    new = {e.id: template.index(key) or 0 for key, e in template.elements().items() if "type" in template.own(key)}
    for key in template.order():
        if "after" in (own := template.own(key)) and new.get(str(own["after"]), -1) > (template.index(key) or 0):
            template.write(key, ("after",), None)


def _misfits(order: list[Key], wanted: list[Key]) -> set[Key]:
    """The fewest to move. The first stays, as it has nothing to come after."""
    order = order[order.index(wanted[0]) :]
    blocks = SequenceMatcher(None, order[1:], wanted[1:], autojunk=False).get_matching_blocks()
    return set(wanted[1:]) - {key for block in blocks for key in order[1 + block.a : 1 + block.a + block.size]}


def _untie(template: OwnTemplate, loose: set[Key]) -> None:
    """Frees these elements of their `after`, and the others of any `after` that names one of them."""
    elements = template.elements()
    names = {element.id for key, element in elements.items() if key in loose}
    for key in elements:
        if "after" in (own := template.own(key)) and (key in loose or str(own["after"]) in names):
            template.write(key, ("after",), None)
