"""Where the cards are in a JSON or YAML file: a list of objects, one under a key, several, or objects keyed by name."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pnp.loading.lists import words
from pnp.loading.lists.nodes import Items, Node, Object, Pair, Scalar

_MANY_KEYS = 8
"""An object with this many short lists of words is a card for each key, as in Taboo, and not so many decks."""


@dataclass
class Found:
    """One list of cards."""

    name: str | None
    """The key that it stands under, or the name of the object that holds it."""
    entries: list[Node]
    """An object or a text for each card, or else a list for each row of a table."""


@dataclass
class FoundLists:
    lists: list[Found] = field(default_factory=list)
    others: list[Pair] = field(default_factory=list)
    """What stands beside the lists, such as a version or an author."""


def survey(root: Node) -> FoundLists:
    """Every list of cards in a file, in order, and what is in none of them."""
    result = FoundLists()
    _search(root, None, result)
    return result


def _search(node: Node, name: str | None, result: FoundLists) -> None:
    if isinstance(node, Items):
        _search_list(node, name, result)
    elif isinstance(node, Object) and node.pairs:
        if entries := _cards_in(node):
            result.lists.append(Found(name, entries))
        else:
            _search_under_keys(node, name, result)


def _search_list(node: Items, name: str | None, result: FoundLists) -> None:
    objects = [item for item in node.items if isinstance(item, Object)]
    if objects and len(objects) == len(node.items) and 2 * sum(map(_holds_cards, objects)) > len(objects):
        for number, item in enumerate(objects, 1):
            _search_under_keys(item, f"{name or 'deck'} {number}" if len(objects) > 1 else name, result)
    elif entries := list(_entries(node.items)):
        result.lists.append(Found(name, entries))


def _entries(items: list[Node]) -> Iterator[Node]:
    """The cards of a list, out of any inner lists, and out from under keys as in `- Ferry: {…}` or `- ships: […]`."""
    objects = [item for item in items if isinstance(item, Object)]
    if any(isinstance(item, Items) and _has_objects(item) for item in items):
        for item in items:
            yield from _entries(item.items) if isinstance(item, Items) else [item]
    elif not objects or any(len(item.pairs) != 1 for item in objects):
        yield from items
    elif any(isinstance(item.pairs[0].value, Items) and _has_objects(item.pairs[0].value) for item in objects):
        telling = len({item.pairs[0].key for item in objects}) > 1
        for pair in (item.pairs[0] for item in objects):
            if isinstance(pair.value, Items):
                yield from (_in_group(card, pair) if telling else card for card in _entries(pair.value.items))
            elif pair.value[1]:
                yield _keyed(pair)
        yield from (item for item in items if not isinstance(item, Object))
    else:
        named = _keys_are_names(objects)
        yield from (_keyed(item.pairs[0]) if named and isinstance(item, Object) else item for item in items)


def _in_group(card: Node, group: Pair) -> Node:
    if not isinstance(card, Object) or any(pair.key == "group" for pair in card.pairs):
        return card
    return Object(card.line, [*card.pairs, Pair(card.line, "group", Scalar(card.line, group.key))])


def _search_under_keys(node: Object, name: str | None, result: FoundLists) -> None:
    """An object that is no card, but holds lists of them."""
    own_name = _own_name(node)
    holders = [pair for pair in node.pairs if _is_collection(pair.value) and not _is_about(pair)]
    if any(_is_container(pair) or _has_objects(pair.value) for pair in holders):
        # Beside cards, an object of short values is their settings.
        holders = [p for p in holders if isinstance(p.value, Items) or _is_container(p) or not _is_card(p.value)]
    taken = set(map(id, holders))
    result.others += [pair for pair in node.pairs if id(pair) not in taken and pair.value[1] not in ("", [], own_name)]
    for pair in holders:
        word = words.folded(pair.key)
        alone = len(holders) == 1 and (word in words.CONTAINERS or bool(own_name) or bool(name))
        _search(
            pair.value, (own_name or name) if alone or (word in words.CARD_LISTS and own_name) else pair.key, result
        )


def _cards_in(node: Object) -> list[Node]:
    """The cards, where an object is itself one card, a card for each key, or a column for each key."""
    values = [pair.value for pair in node.pairs]
    objects = [value for value in values if isinstance(value, Object)]
    lists = [value for value in values if isinstance(value, Items)]
    if _holds_cards(node):
        return []
    if len(values) > 1 and any(words.folded(pair.key) in words.NAMES | words.TITLES for pair in node.pairs):
        if columns := _from_columns(node):
            return columns
        if _own_name(node) and not any(_has_objects(value) for value in values):
            return [node]
    if objects and 2 * len(objects) > len(values):
        cards = sum(map(_is_card, objects))
        wrapped = len(values) == 1 and not _has_header_keys(objects[0])
        return [] if 2 * cards <= len(objects) or wrapped else [_keyed(pair) for pair in node.pairs]
    few_words = all(len(value.items) <= 10 and not _has_objects(value) for value in lists)
    if not objects and (not lists or (len(values) >= _MANY_KEYS and few_words)):
        return [node] if _has_header_keys(node, 2) else [_keyed(pair) for pair in node.pairs]
    return []


def _is_card(node: Node) -> bool:
    """Whether an object under a key is a card, and not a deck that holds more."""
    if not isinstance(node, Object) or _holds_cards(node):
        return False
    values = [pair.value for pair in node.pairs]
    if _has_header_keys(node):
        return not all(isinstance(value, Object) and _has_header_keys(value) for value in values) or not values
    ranked = sum(len(pair.key) < 3 or pair.key.isdecimal() for pair in node.pairs)
    sentences = sum(isinstance(value, Scalar) and value.text.count(" ") > 2 for value in values)
    if len(values) > 2 and 2 * min(ranked, sentences) > len(values) and any(p.key.isdecimal() for p in node.pairs):
        return False
    return any(not (isinstance(value, Object) or _has_objects(value)) for value in values)


def _holds_cards(node: Object) -> bool:
    """Whether a key says so, or the object is only a label on one list of objects that are no parts of a card."""
    if any(map(_is_container, node.pairs)):
        return True
    lists = [pair for pair in node.pairs if _is_collection(pair.value)]
    if len(lists) != 1 or len(node.pairs) < 2 or not isinstance(lists[0].value, Items):
        return False
    labelled = all(words.folded(pair.key) in words.DECK_LABELS for pair in node.pairs if pair is not lists[0])
    return labelled and _has_objects(lists[0].value) and words.folded(lists[0].key) not in words.CARD_PARTS


def _is_container(pair: Pair) -> bool:
    """Whether a key says that it holds cards, and does. A card may have `cards: 2`, or a few `items` of its own."""
    word = words.folded(pair.key) if _is_collection(pair.value) else ""
    if word in words.CARD_LISTS:
        return isinstance(pair.value, Items) or len(pair.value[1]) > 1 or _has_objects(pair.value)
    return False


def _is_collection(node: Node) -> bool:
    return not isinstance(node, Scalar) and bool(node[1])


def _is_about(pair: Pair) -> bool:
    return words.folded(pair.key) in words.ABOUT or pair.key.startswith(("_", "$", ".", "x-"))


def _has_objects(node: Node) -> bool:
    """Whether a list or an object holds nothing but objects and lists."""
    if isinstance(node, Scalar):
        return False
    values = node.items if isinstance(node, Items) else [pair.value for pair in node.pairs]
    return 2 * sum(not isinstance(value, Scalar) for value in values) > len(values)


def _has_header_keys(node: Object, least: int = 1) -> bool:
    return sum(words.folded(pair.key) in words.HEADERS for pair in node.pairs[:200]) >= least


def _own_name(node: Object) -> str | None:
    for group in (words.NAMES, words.TITLES, words.DECK_NAMES):
        for _, key, value in node.pairs[:200]:
            if isinstance(value, Scalar) and value.text.strip() and words.folded(key) in group:
                return value.text.strip()[:80]
    return None


def _keys_are_names(objects: list[Object]) -> bool:
    """Whether, in a list of objects with one key each, the key is the card's name: `- Ferry: 2`."""
    keys = Counter(item.pairs[0].key for item in objects)
    wrapped = all(isinstance(item.pairs[0].value, Object) for item in objects)
    return wrapped or (2 * len(keys) > len(objects) and not any(map(_has_header_keys, objects)))


def _keyed(pair: Pair) -> Object:
    """The card that a key and its value describe. The key is its name, unless it has one already."""
    line, key, value = pair
    if not isinstance(value, Object):
        number = isinstance(value, Scalar) and value.text.isdecimal()
        return Object(line, [Pair(line, "name", Scalar(line, key)), Pair(line, "num" if number else "text", value)])
    taken = {words.folded(own.key) for own in value.pairs}
    if words.folded(key) in words.LIKELY_NAMES or any(own.value[1] == key for own in value.pairs if own.key == "name"):
        return value._replace(line=line)
    named = key.isdecimal() or not taken.isdisjoint(words.NAMES | words.TITLES)
    label = "name" if not named else "id" if "id" not in taken else "key"
    if label == "key" and any(own.value[1] == key for own in value.pairs):
        return value._replace(line=line)
    return Object(line, [Pair(line, label, Scalar(line, key)), *value.pairs])


def _from_columns(node: Object) -> list[Node]:
    """Data frames are saved a column at a time: `{"name": ["A", "B"], "count": [2, 3]}`, or with rows as keys."""
    columns = []
    for _, key, value in node.pairs:
        if isinstance(value, Scalar) or (isinstance(value, Object) and not all(p.key.isdecimal() for p in value.pairs)):
            return []
        cells = value.items if isinstance(value, Items) else [pair.value for pair in value.pairs]
        columns.append([Pair(cell.line, key, cell) for cell in cells])
    if len(set(map(len, columns))) > 1:
        return []
    return [Object(row[0].line, list(row)) for row in zip(*columns, strict=True)]
