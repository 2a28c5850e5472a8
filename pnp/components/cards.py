"""The faces of cards and stat blocks."""

import gc
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from pnp.components.automatic import Automatic
from pnp.components.outlines import outline_for
from pnp.diagnostics import NOWHERE, Place, PnpError, Report
from pnp.draw.art import SUFFIXES
from pnp.draw.cut_line import CutLine
from pnp.draw.shapes import Face
from pnp.draw.studio import Studio
from pnp.expressions.views import DeckView
from pnp.model.deck import BACK, UNITS, Card, Deck
from pnp.template.comparing import for_comparing
from pnp.template.compiled import CompiledTemplate
from pnp.template.layers import Drawings
from pnp.template.misuse import check_variables
from pnp.template.read import BUNDLED, OWN, Template, Written, read_template, template_paths
from pnp.template.released import relies_on_released
from pnp.template.values import from_card

_CARD_CORNER = 0.13
"""The largest corner radius, as a share of the shorter side, that the looks of cards keep clear of."""
_MANY_DECKS = 12


@dataclass(frozen=True, slots=True)
class PrintedCard:
    card: Card
    front: Face
    back: Face | None


def plain_back(studio: Studio, deck: Deck) -> Face:
    """For a service that must print both sides of a card with no back."""
    layout = DeckLayout(studio, replace(deck, vars={}))
    return layout.compiled(f"{OWN}tile-back" if layout.is_tile else "sigil-back", NOWHERE, True).face(Card.blank())


def find_template(
    studio: Studio, name: str, place: Place, given: Mapping[str, Written], released: bool = False
) -> Template:
    """The template that `name` means; or an empty one, with its faults reported."""
    found = Report()
    try:
        template = read_template(studio.game, name, place, found, released)
        if not released and relies_on_released(template, given):
            return find_template(studio, name, place, given, released=True)
        studio.report.extend(found)
        return template
    except PnpError as error:
        studio.report.extend([*found, *error.diagnostics])
        return Template(name=name)


class Common:
    """What the decks of one edition have in common, so that a game of many decks reads and draws it once."""

    def __init__(self) -> None:
        self.templates: dict[tuple[str, str], Template] = {}
        """Those with no fault, by their name and the variables that the deck gave."""
        self.exempt: dict[tuple[str, str], bool] = {}
        """By the same key, whether one prints something that --changed passes over."""
        self.drawings: Drawings = defaultdict(dict)


class DeckLayout:
    """Lays out any card of one deck on demand."""

    def __init__(
        self, studio: Studio, deck: Deck, released: bool = False, comparing: bool = False, common: Common | None = None
    ) -> None:
        """Both flags are for fingerprints, and not for print.

        With `released`, the bundled templates are those of release 1.0. With `comparing`, what is exempt from --changed
        is left out or held still.
        """
        self._studio, self._deck, self._released, self._comparing = studio, deck, released, comparing
        self._automatic, self._common = Automatic(studio, deck), common or Common()
        self._table = deck.path
        self._compiled: dict[tuple[str, bool], CompiledTemplate] = {}
        self._templates: list[Template] = []
        self._given = {key: Written(value, self._place("vars", key)) for key, value in deck.vars.items()}
        self._printed: list[PrintedCard] = []
        self._backs: dict[tuple[str, bool], Face] = {}
        self.outline: CutLine | None = None
        try:
            self.outline = outline_for(studio, deck.shape, deck.card_size, self._place("shape"))
        except PnpError as error:
            studio.report.extend(error.diagnostics)
        self._front = deck.template or self._usual_front()

    @property
    def is_tile(self) -> bool:
        """Whether its outline cuts away too much for a look that was made for a card."""
        line = self.outline
        return line is not None and (line.kind != "rounded" or line.radius > _CARD_CORNER * min(line.size))

    def _usual_front(self) -> str:
        if self.is_tile:
            return f"{OWN}tile"
        return "stats" if self._deck.id == UNITS else self._automatic.template()

    def cards(self, begun: Callable[[int], None] = lambda _row: None) -> list[PrintedCard]:
        """One for each row, whose index is given to `begun`. Rows whose backs are alike share one Face.

        If `begun` raises, the next call goes on from that row.
        """
        printed, kept = self._printed, len(self._studio.game.lists) <= _MANY_DECKS
        for card in self._deck.cards[len(printed) :]:
            begun(len(printed))
            printed.append(PrintedCard(card, self.front(card, kept), self.back(card, kept)))
        if printed:
            self.check_variables()
        if not kept:
            self._compiled.clear()  # They take a megabyte for each deck, and lie in cycles.
            gc.collect(0)
        return printed

    def printed(self, card: Card) -> PrintedCard | None:
        """The card as `cards` has laid it out, if it has."""
        row = self._printed[card.number - 1] if 0 < card.number <= len(self._printed) else None
        return row if row and row.card is card else None

    def front(self, card: Card, traced: bool = True) -> Face:
        template = self._compiled.get((self._front, False)) or self.compiled(self._front, self._place("template"))
        return template.face(card, traced)

    def back(self, card: Card, traced: bool = True) -> Face | None:
        own = card.texts.get(BACK)
        if not (own or self._deck.back):
            return None
        if self._back_of(card).lower().endswith(SUFFIXES):
            name = "image-back"
        else:
            worded = "tile-text-back" if self.is_tile else "text-back"
            name = self._back_of(card) if not own or self._names_template(own) else worded
        template = self.compiled(name, card.place if own else self._place(BACK), True)
        face = template.face(card, traced)
        return face if template.numbered else self._backs.setdefault((face.fingerprint, traced), face)

    def _back_of(self, card: Card) -> str:
        return (card.texts.get(BACK) and card.wording(BACK)) or self._deck.back or ""

    def _names_template(self, text: str) -> bool:
        """The answer on a quiz card may well be "party", so a bundled front is never taken for a back."""
        if text.endswith(".toml"):
            return True
        if not text.replace("-", "_").isidentifier() or len(text) > 80:
            return False
        paths = template_paths(self._studio.game, text, NOWHERE)
        return any(text.endswith("-back") or path.parent != BUNDLED for path in paths)

    def _place(self, *key: str) -> Place:
        return self._studio.game.origin.place(*self._table, *key)

    @property
    def has_exemptions(self) -> bool:
        """Once every card is laid out: whether any prints something that --changed passes over."""
        known = self._common.exempt
        keyed = {(template.name, repr(self._deck.vars)): template for template in self._templates}
        for key in keyed.keys() - known.keys():
            known[key] = for_comparing(keyed[key], self._given) is not None
        return any(known[key] for key in keyed)

    def check_variables(self) -> None:
        """Once every card is laid out, as any of their backs may read the deck's variables."""
        game = self._studio.game
        check_variables(game, self._templates, {} if game.request.template else self._given, self._studio.report)

    def compiled(self, name: str, place: Place, behind: bool = False) -> CompiledTemplate:
        """A template for the front; or `behind` it, where the outline is mirrored."""
        outline = self.outline.mirrored if behind and self.outline else self.outline
        key = name, outline is not self.outline
        if key not in self._compiled:
            deck, own = self._deck, self._given
            has_column = any(column.key == BACK for column in deck.columns)
            more = self._automatic.variables() | {"auto_back": lambda: from_card(self._back_of, [BACK] * has_column)}
            self._templates.append(template := self._template(name, place))
            if not behind or name == deck.back:
                template.named_at = (*self._table, BACK if behind else "template")
            if self._comparing:
                template, own = for_comparing(template, own) or (template, own)
            self._compiled[key] = CompiledTemplate(
                self._studio,
                template,
                deck.card_size,
                {"deck": DeckView(deck)},
                more,
                own,
                outline,
                self._common.drawings,
            )
        return self._compiled[key]

    def _template(self, name: str, place: Place) -> Template:
        known, key = self._common.templates, (name, repr(self._deck.vars))
        if key not in known:
            found = Report()
            template = find_template(self._studio.reporting_to(found), name, place, self._given, self._released)
            if list(found):
                self._studio.report.extend(found)
                return template
            known[key] = template
        return replace(known[key])


class DeckLayouts(dict[Deck, DeckLayout]):
    """Each deck's layout, compiled when it is first asked for and shared by all that print or picture its cards."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._common = studio, Common()

    def __missing__(self, deck: Deck) -> DeckLayout:
        return self.setdefault(deck, DeckLayout(self._studio, deck, common=self._common))
