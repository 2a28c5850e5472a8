"""What `pnp balance` says of cards, in games whose true figures are known."""

import pytest

from pnp import balance, load
from pnp.resources import bundled_games
from pnp.sim.balance.deals import TracedTable
from pnp.sim.balance.design import survey
from pnp.sim.balance.strength import ranking
from pnp.sim.balance.trial import run_trial
from pnp.sim.job import Job
from pnp.sim.plan import make_plan
from pnp.table import Table, load_rules

PLANTED = "name,count,luck / Ash,3,0 / Birch,3,0 / Cedar,3,0 / Dragon,3,30 / Elm,3,0 / Fir,3,0"
FAIR = PLANTED.replace("30", "0")
WIN = "\nreturn Outcome('over', [0] * (table.roll(100) <= 30 + card.get('luck', 0)))"
ALL = "cards = list(table.game.decks['main'])\n"

WAYS = {
    "a card": ALL + "card = table.choose(0, 'Take', cards)",
    "a tuple": ALL + "card = table.choose(0, 'Do', [('buy', card) for card in cards])[1]",
    "a text": ALL + "offer = {f'Buy {c}': c for c in cards}\ncard = offer[table.choose(0, 'Do', list(offer))]",
    "a number": ALL + "card = cards[table.choose(0, 'Take', range(6), label=lambda n: cards[n].name)]",
    "yes or no": """card, hand = (deck := table.deck('main')).top, table.pile(0)
if table.choose(0, 'Buy {}?', ['Yes', 'No'], about=card) == 'Yes':
    deck.move(card, hand)
else:
    card = {}""",
}
DEALS = {
    "a draw": "card = table.deck('main').draw(table.pile(0))",
    "a move of the top card": "deck = table.deck('main')\ndeck.move(card := deck.top, table.pile(0))",
    "a hand to play from": "hand = table.pile(0)\ntable.deck('main').deal(2, hand)\ntable.choose(0, 'Lead', hand)\n"
    "card = {'luck': sum(card['luck'] for card in hand)}",
}


def ranked(game, games=2000, bot="random", seed=1, cost=None):
    game = load(game)
    rules = load_rules(game)
    job = Job(game, rules, make_plan(game, rules, None, [bot], seed, games, None))
    design = survey(job, range(30))
    return ranking(game, design, run_trial(design, job, range(games)), cost)


def outliers(cards):
    return {card.name: card.outlier for card in cards if card.outlier}


@pytest.mark.parametrize("way", [*WAYS, *DEALS])
def test_a_planted_card_comes_first_with_its_true_strength(card_game, way):
    first, *others = cards = ranked(card_game(PLANTED, (WAYS | DEALS)[way] + WIN, players=1), 3000).cards
    assert (first.name, first.how) == ("Dragon", "taken" if way in WAYS else "dealt")
    assert first.strength == pytest.approx(0.3, abs=1.5 * (first.high - first.strength))
    assert first.high - first.low < 0.35
    assert (len(others), outliers(cards)) == (5, {"Dragon": "strong"})


def test_a_card_that_winners_choose_is_not_a_cause_of_winning(card_game):
    """The bot takes the Crown just when it is about to win, so their correlation is perfect."""
    body = (
        ALL
        + "ahead = table.roll(2) == 1\ntable.choose(0, 'Take', cards, about=ahead)\nreturn Outcome('over', [0] * ahead)"
    )
    bots = "BOTS = {'vain': lambda choice: choice.options[-1 if choice.about else 0]}"
    cards = ranked(card_game(FAIR + " / Crown,1,0", body, players=1, bots=bots), bot="vain").cards
    crown = next(card for card in cards if card.name == "Crown")
    assert (crown.low < 0 < crown.high, outliers(cards)) == (True, {})


MARKET = "name,gold,luck / A,1,5 / B,2,10 / C,3,15 / D,4,22 / E,5,30 / F,6,38 / G,8,60"
SHOPPING = ALL + "purse = table.roll(6) + 3\ncard = table.choose(0, 'Buy', [c for c in cards if c['gold'] <= purse])"


def test_dear_cards_may_be_strong_but_a_cheap_one_may_not(card_game):
    honest = ranked(card_game(MARKET, SHOPPING + WIN, players=1), 5000, cost="gold").cards
    assert (outliers(honest), max(honest, key=lambda card: card.effect).name) == ({}, "G")
    cards = ranked(card_game(MARKET + " / Cheat,2,38", SHOPPING + WIN, players=1), 5000, cost="gold").cards
    assert (cards[0].name, outliers(cards)) == ("Cheat", {"Cheat": "strong"})
    assert cards[0].fair_cost == pytest.approx(6, abs=1)


@pytest.mark.parametrize(
    ("rows", "flagged"),
    [
        ("A,1,6 / B,3,18 / C,6,36 / Cheat,2,36", {"Cheat": "strong"}),
        ("A,1,4 / B,2,8 / C,4,16 / Cheat,5,60", {"Cheat": "strong"}),
        ("A,1,6 / B,1,6 / C,1,6 / D,1,6 / Dear,6,36", {}),
    ],
)
def test_a_market_of_few_cards(card_game, rows, flagged):
    game = card_game("name,cost,luck / " + rows, WAYS["a card"] + WIN, players=1)
    assert outliers(ranked(game, 3000).cards) == flagged


def test_a_weak_card_comes_last_unless_it_is_like_its_kind(card_game):
    rows = "name,type,luck / A,gem,40 / B,gem,40 / C,gem,40 / D,gem,40 / E,gem,40 / Dud,{},0 / Trap,trap,0"
    cards = ranked(card_game(rows.format("gem"), DEALS["a draw"] + WIN, players=1)).cards
    assert outliers(cards) == {"Dud": "weak", "Trap": "weak"} == outliers(cards[-2:])
    assert outliers(ranked(card_game(rows.format("trap"), DEALS["a draw"] + WIN, players=1)).cards) == {}


@pytest.mark.parametrize("way", ["a card", "a draw"])
def test_a_fair_deck_is_flagged_in_under_one_run_in_twenty(card_game, way):
    rows = "name,count,cost / " + " / ".join(f"Card {letter},2,{n % 4}" for n, letter in enumerate("ABCDEFGHIJKL"))
    game = card_game(rows, (WAYS | DEALS)[way] + WIN, players=1)
    runs = [ranked(game, 500 if way in WAYS else 300, seed=seed).cards for seed in range(41)]
    assert sum(bool(outliers(cards)) for cards in runs) <= 2
    covered = [card.low < 0 < card.high for cards in runs for card in cards]
    assert len(covered) > 400
    assert 0.9 < sum(covered) / len(covered) < 0.99


def test_a_draft_with_passed_packs(card_game):
    body = """
    deck, packs, luck = table.deck("main"), [table.pile(seat) for seat in table.seats], [0, 0]
    for pack in packs:
        deck.deal(4, pack)
    for _ in table.rounds(3):
        for seat, pack in enumerate(packs):
            card = table.choose(seat, "Pick", list(pack))
            pack.move(card, table.pile(seat))
            luck[seat] += card["luck"]
        packs.reverse()
    return Outcome("over", [int(table.roll(160) > 80 + luck[0] - luck[1])])
    """
    cards = ranked(card_game(PLANTED, body), 1200).cards
    assert (cards[0].name, cards[0].how, outliers(cards)) == ("Dragon", "taken", {"Dragon": "strong"})


def test_units_that_are_always_fielded_stand_in_for_each_other(card_game, write):
    write("c/units.csv", "name,side,might\nImp,a,5\nOrc,a,5\nOgre,a,35\nElf,b,5\nMan,b,5\nEnt,b,5\nOwl,b,0\n")
    body = """
    might = [0, 0]
    for unit in table.game.units.cards[:-1]:
        table.use(unit, seat := "ab".index(unit["side"]))
        might[seat] += unit["might"]
    return Outcome("over", [int(table.roll(200) > 100 + might[0] - might[1])])
    """
    found = ranked(card_game(FAIR, body), 1500)
    assert (found.cards[0].how, outliers(found.cards)) == ("fielded", {"Ogre": "strong"})
    assert found.cards[0].strength == pytest.approx(0.15, abs=0.05)
    assert ("main", "Ash") in found.unmeasured
    assert found.unmeasured["units", "Owl"] == "the rules count no use of such a unit"


def test_a_stand_in_takes_the_text_that_is_a_stat(card_game, write):
    write("c/units.csv", "name,gift\nImp,song\nOrc,song\nOgre,might\nElf,song\nMan,song\nEnt,song\n")
    body = """
    for unit in table.game.units:
        table.use(unit, 0)
    return Outcome("over", [int(table.roll(10) > 2 + 3 * sum(unit["gift"] == "might" for unit in table.game.units))])
    """
    found = ranked(card_game(FAIR, body, more="[units.fields]\ngift = { stat = true }"), 1500)
    assert outliers(found.cards) == {"Ogre": "strong"}


def test_a_deal_that_is_not_blind_is_not_trusted(card_game):
    body = """
    deck, ahead = table.deck("main"), table.roll(2) == 1
    if ahead and deck[-1].name == "Ash":
        deck.draw(table.pile(0))
    return Outcome("over", [0] * ahead)
    """
    found = ranked(card_game(FAIR, body, players=1), 600)
    assert (found.cards, set(found.unmeasured.values())) == ((), {"the deck is not dealt blind"})


def test_a_game_that_is_always_won_ranks_nothing(card_game):
    result = balance(card_game(PLANTED, DEALS["a draw"] + "\nreturn Outcome('won', [0])", players=1), games=200)
    (note,) = (found for found in result.diagnostics if found.code == "unmeasured")
    assert (result.cards, "every game has the same result" in note.message) == ((), True)


def test_a_bot_that_loses_its_thread_when_overruled_plays_on(card_game):
    body = ALL + "card = table.choose(0, 'Take', cards)\ntable.choose(0, 'Then', [card.name, 'rest'])" + WIN
    bots = "BOTS = {'set': lambda choice: choice.options[0] if choice.question == 'Take' else 'Ash'}"
    assert ranked(card_game(PLANTED, body, players=1, bots=bots), bot="set").cards[0].name == "Dragon"


@pytest.mark.parametrize("game_id", bundled_games())
def test_tracing_the_deals_changes_no_game(game_id):
    game = load(game_id)
    rules = load_rules(game)
    tables = [kind(game, seed=3, bots=[next(iter(rules.bots.values()))]) for kind in (Table, TracedTable)]
    plain, traced = ((table.run(rules.play), table.round, table._drawn) for table in tables)
    assert plain == traced
    assert all(deal.among[deal.card] > 0 <= min(deal.among.values()) for deal in tables[1].deals)
