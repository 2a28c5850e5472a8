"""The Mission phase: action segments, and missions alone or together."""

from pnp.table import Card

from .aid import DONE
from .state import State, TimeLord
from .view import ACT, COMMIT, JOIN, LAST_CALL, NO, RETRY, YES, Action, Plot, Standing, describe, power_of

DRAW = Action("draw")


def mission_phase(state: State) -> None:
    table = state.table
    for lord in state.living:
        lord.ordinary, lord.earned_this_round = 1, 0
    order = [state.lords[seat] for seat in table.roll_off([lord.seat for lord in state.living], state.params["die"])]
    for lord in order:
        act(state, lord, ACT)
    for lord in order:
        lord.ordinary = 0
    # Effect cards and victory segments keep until the Plot phase, so all are asked until none acts.
    while sum(act(state, lord, LAST_CALL) for lord in order):
        pass
    for lord in order:
        lord.extra = lord.earned = 0
        lord.companions.move_all(state.discards)
    state.played.move_all(state.discards)


def act(state: State, lord: TimeLord, question: str) -> bool:
    """Let a Time Lord act until done. True if anything was done."""
    acted = False
    while lord.lives and not state.won:
        action = state.table.choose(lord.seat, question, actions(state, lord))
        if action == DONE:
            break
        acted = True
        if action.card:
            state.play_effect(lord, action.card)
        elif action.plot:
            spend_segment(lord, alone=action.kind == "mission")
            state.party = [lord]
            if action.kind == "joint":
                recruit(state, lord, action.plot)
            mission(state, state.party, action.plot)
            state.party = []
        else:
            spend_segment(lord, alone=False)
            state.draw_cards(lord, state.params["segment_draw"])
    return acted


def actions(state: State, lord: TimeLord) -> list[Action]:
    full = lord.ordinary or lord.extra
    options = [DONE, DRAW] if full else [DONE]
    if full or lord.earned:
        options += [Action("mission", None, plot) for plot in state.plots.values()]
    if full and helpers(state, lord):
        options += [Action("joint", None, plot) for plot in state.plots.values()]
    return options + [Action("play", card) for card in state.effects(lord)]


def spend_segment(lord: TimeLord, *, alone: bool) -> None:
    """Spend the least useful segment that will serve."""
    if alone and lord.earned:
        lord.earned -= 1
    elif lord.extra:
        lord.extra -= 1
    else:
        lord.ordinary -= 1


def helpers(state: State, leader: TimeLord) -> list[TimeLord]:
    return [lord for lord in state.lords if lord.ordinary and lord is not leader]


def recruit(state: State, leader: TimeLord, plot: Plot) -> None:
    for lord in helpers(state, leader):
        if state.table.choose(lord.seat, JOIN, [YES, NO], about=plot) == YES:
            lord.ordinary -= 1
            state.party.append(lord)


def mission(state: State, party: list[TimeLord], plot: Plot) -> None:
    """The first of the party leads."""
    table, params = state.table, state.params
    table.count("missions" if len(party) == 1 else "joint missions")
    if table.watched:
        table.log("{} against {}", " and ".join(lord.name for lord in party), plot)
    margin = sum(power_of(card, plot.marauder) for lord in party for card in lord.companions) - plot.power
    rolled: bool = params["cards_after_roll"]
    if rolled:
        margin += power_rolls(state, party)
    dice, risks = 0, dict.fromkeys(party, 0)
    for lord in party:
        for plays in range(params["mission_cards"] or len(lord.hand), 0, -1):
            card = commit(state, lord, Standing(plot, margin, 0 if rolled else dice + len(party) - 1, rolled, plays))
            if not card:
                break
            margin += power_of(card, plot.marauder)
            risks[lord] += card.get("risk", 0)
            dice += card.get("dice", 0)
            if rolled:
                margin, dice = margin + card_dice(state, dice), 0
    if not rolled:
        margin += power_rolls(state, party) + card_dice(state, dice)
    if margin > 0:
        victory(state, party, plot, margin)
    elif margin == 0:
        table.log("  A tie: nobody is hurt, and {} stays", plot.marauder)
    else:
        table.log("  Lost by {}", -margin)
        for lord in party:
            state.lose_lives(lord, params["lives_lost"] + risks[lord])
        for lord in party:
            retries = [card for card in lord.hand if card["type"] == "effect" and card["effect"] == "retry"]
            if retry := table.choose(lord.seat, RETRY, [None, *retries], label=describe):
                state.play_effect(lord, retry)


def commit(state: State, lord: TimeLord, standing: Standing) -> Card | None:
    cards = [card for card in lord.hand if card.fields["type"] != "effect"]
    card = state.table.choose(lord.seat, COMMIT, [None, *cards], about=standing, label=describe)
    if card:
        lord.hand.move(card, lord.companions if card["type"] == "companion" else state.played)
        state.table.use(card, lord.seat)
        if state.table.watched:
            state.table.log("  {} plays {}", lord.name, describe(card))
    return card


def power_rolls(state: State, party: list[TimeLord]) -> int:
    """The party's dice less the Marauder's. Only the leader's top face earns another die, and only one."""
    table, die = state.table, state.params["die"]
    rolls = [table.roll(die)]
    rolls += [table.roll(die) for _ in range((rolls[0] == die) + len(party) - 1)]
    against = table.roll(die)
    if table.watched:
        table.log("  Dice: {} against {}", " + ".join(map(str, rolls)), against)
    return sum(rolls) - against


def card_dice(state: State, dice: int) -> int:
    total = sum(state.table.roll(state.params["die"]) for _ in range(dice))
    if dice:
        state.table.log("  Dice from cards: {}", total)
    return total


def victory(state: State, party: list[TimeLord], plot: Plot, margin: int) -> None:
    table = state.table
    table.log("  Won by {}", margin)
    victor = state.lords[table.roll_off([lord.seat for lord in party], state.params["die"])[0]]
    state.remove(plot, victor.victories)
    table.log("  {} goes to {}'s Victory pile", plot.marauder, victor.name)
    if len(party) == 1 and victor.earned_this_round < state.params["victory_segments"]:
        victor.earned += 1
        victor.earned_this_round += 1
