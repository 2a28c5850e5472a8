"""Reads a choice as an offer of cards."""

from enum import Enum
from typing import Any, NamedTuple

from pnp.sim.naming import Names, parts_of
from pnp.table import Card, Choice

MOST_OPTIONS = 500
"""A choice with more is not about cards."""
_ANSWER = "answer to|"


class Offer(NamedTuple):
    """An option that stands for a card."""

    kind: str
    """The question, and the words that go with the card: "buy" in ("buy", card) or in "Buy Trader"."""
    card: Card
    place: int
    """Among the options."""


def offers_in(choice: Choice[Any], names: Names) -> list[Offer]:
    """The options that are a card, hold one, or name one. Failing those, each answer to a question about one card."""
    if len(choice.options) > MOST_OPTIONS:
        return []
    question = names.read(choice.question)
    offers = []
    for index, option in enumerate(choice.options):
        card, verb = (option, "") if type(option) is Card else _card_in(option, choice, names)
        if card:
            offers.append(Offer(f"{question.pattern}|{verb}", card, index))
    about = choice.about if type(choice.about) is Card else question.card
    if offers or not about or len(choice.options) > 3:
        return offers
    patterns = [names.read(label).pattern for label in choice.labels]
    return [Offer(f"{_ANSWER}{question.pattern}|{pattern}", about, index) for index, pattern in enumerate(patterns)]


def is_answer(kind: str) -> bool:
    """Whether offers of this kind are answers such as Yes and No, of which at most one takes the card."""
    return kind.startswith(_ANSWER)


def _card_in(option: Any, choice: Choice[Any], names: Names) -> tuple[Card | None, str]:
    parts = parts_of(option)
    card = next((part for part in parts if type(part) is Card), None)
    texts = [names.read(str(part)) for part in parts if isinstance(part, str | Enum)]
    if not card and not any(text.card for text in texts) and all(isinstance(part, int | str) for part in parts):
        texts = [names.read(str(choice._label(option)))]
    card = card or next((text.card for text in texts if text.card), None)
    return card, " ".join(text.pattern.partition("@")[0].strip() for text in texts)
