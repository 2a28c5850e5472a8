"""Lists of lines such as `4 Forest`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    "text",
    [
        "4 Forest\n2 Ann, the Bold\n",
        "4\u00a0Forest\n2\u00a0Ann, the Bold\n",
        "4x Forest\n\n2 x Ann, the Bold\n",
        "Forest x4\nAnn, the Bold ×2\n",
        "// my deck\nLands (4)\n4 Forest\nCreatures:\n2 Ann, the Bold\n",
        "Deck\n4 Forest (ABC) 274\n\nSideboard\n2 Ann, the Bold (XY1) 12\n",
        "- 4 Forest (Set1 #193)\nSB: 2 Ann, the Bold\n",
    ],
)
def test_shapes_of_one_deck_list(read, text):
    reading = read(text, "deck.txt")
    assert (reading.counts, reading.problems) == ({"Forest": 4, "Ann, the Bold": 2}, [])


def test_headings_and_printings_are_columns(read):
    card = read("Deck\n4 Forest\nSideboard\n2 Gull (ABC) 274\n", "deck.txt").deck["Gull"]
    assert (card.fields, card.place.line) == ({"group": "Sideboard", "set": "ABC", "collector_number": 274}, 4)


@pytest.mark.parametrize(
    "lines",
    [
        ["1 Dog", "2 Cat", "3 Horse"],
        ["1 Gold", "5 Gold", "10 Gold"],
        ["2 of Hearts", "7 of Clubs"],
        ["3 things you love", "2 truths and a lie"],
        ["12 Monkeys", "Alien", "Jaws"],
    ],
)
def test_other_lines_that_start_with_a_number_stay_whole(read, lines):
    assert read("\n".join(lines), "deck.txt", header=False).counts == dict.fromkeys(lines, 1)


def test_it_can_be_turned_off(read):
    assert read("4 Forest\n2 Gull\n", header=False, count_column="").counts == {"4 Forest": 1, "2 Gull": 1}
    assert read("name\n4 Forest\n2 Gull\n").counts == {"4 Forest": 1, "2 Gull": 1}


def test_a_line_with_no_count_is_a_card_with_a_warning(read):
    reading = read("4 Forest\n2 Gull\nRamp\n3 Reef\n2 Net\n", "deck.txt")
    assert (reading.counts["Ramp"], reading.problems) == (1, [("doubtful-row", 3)])


NAMES = st.from_regex(r"[A-ZÉ][a-z']{1,6}(,? [A-Z][a-w]{1,6})?", fullmatch=True)


@given(
    st.dictionaries(NAMES, st.integers(2, 60), min_size=1, max_size=8),
    st.sampled_from(["{1} {0}", "{1}x {0}", "{0} x{1}"]),
)
def test_whatever_is_listed_is_read_back(read, cards, form):
    assert read("\n".join(form.format(*card) for card in cards.items()), "deck.txt").counts == cards
