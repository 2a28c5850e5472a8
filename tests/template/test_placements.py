import pytest

import pnp
from benchmarks.lists import write_decks
from pnp.checks.pipeline import check
from pnp.checks.purpose import Purpose
from pnp.template.placements import placements
from tests.printing import element


def by_id(face):
    return {each.element.id: each for each in placements(face).elements}


def test_each_element_has_its_box_on_this_card(printed):
    template = element("rect", id='"bar"', right=3, width='"{{ card.cost * 10 }}"', top='"1in"', height=5)
    template += element("icon", id='"pips"', for_each='"{{ range(card.cost) }}"', left='"{{ index * 6 }}"', width=5)
    template += element("rect", id='"rare"', when='"{{ card.cost > 2 }}"')
    cheap, dear = (by_id(card.front) for card in printed(template, "name,cost\nA,1\nB,3\n").cards)
    assert [each.box for each in cheap["bar"].placements] == [pytest.approx((50.5, 25.4, 10, 5))]
    assert dear["bar"].results == {"width": 30}
    assert [each.box.x for each in dear["pips"].placements] == [0, 6, 12]
    assert (len(cheap["rare"].placements), len(dear["rare"].placements)) == (0, 1)


def test_members_lie_where_their_stack_and_its_turn_put_them(printed):
    template = element("stack", id='"row"', left=10, top=10, width=20, height=20, gap=2, rotate=90)
    template += element("rect", id='"first"', parent='"row"', height=4)
    template += element("text", id='"blank"', parent='"row"', text='""')
    template += element("text", id='"long"', parent='"row"', height=3, text='"{{ card.name * 200 }}"')
    placed = by_id(printed(template).cards[0].front)
    (long,) = placed["long"].placements
    assert (long.box, long.frame) == ((10, 16, 20, 3), (10, 10, 20, 20))
    assert long.outer.point(10, 16) == pytest.approx((24, 10))
    assert placed["blank"].placements == []
    assert "overflow" in [found.code for found in placed["long"].findings]
    assert placed["long"].columns == {"name"}


def test_a_game_of_many_decks_can_still_be_traced_once_it_is_laid_out(tmp_path):
    write_decks(tmp_path / "game", 13, 1)
    game = pnp.load(tmp_path / "game")
    deck, components = game.decks["deck0"], check(game, Purpose("home")).components
    layout, (printed,) = components.layouts[deck], components.cards(deck)
    front, back = layout.front(printed.card), layout.back(printed.card)
    assert (front.fingerprint, back.fingerprint) == (printed.front.fingerprint, printed.back.fingerprint)
    assert by_id(front)["title"].placements
    assert placements(back).elements
