"""The Keys of Chronos. Seats are in turn order: Seat 1 is whoever won the roll to start."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from pnp.table import UNFINISHED, Card, Game, Outcome, Pile, Space, Table

from .view import ACT, BOARD, FIGHT, GO, KEEP, MOVE, PASS, SEARCH, SPEND, Rival, Site, View, draw, where


@dataclass
class Doctor:
    seat: int
    name: str
    space: Space
    missions: Pile
    items: Pile
    keys: Pile
    needs: list[Card]
    """The Missions that no key in hand fills."""
    energy: int
    stunned: int = 0
    """Turns still to miss."""


@dataclass
class Stack:
    down: Pile
    """From the top: the monster, the item and the key."""
    up: Pile
    first_key: str
    """The name of the key card that was dealt here."""


def play(table: Table) -> Outcome:
    hunt = Hunt(table)
    for _ in table.rounds(cap=2000):
        if outcome := hunt.round():
            return outcome
    return UNFINISHED


@lru_cache(maxsize=8)
def moves_of(game: Game) -> dict[Space, tuple[Space, ...]]:
    """Where one Move action can lead from each space."""
    grid = game.boards[BOARD].grid
    near = {space: grid.reach(space, game.params["move"]) for space in grid}
    return {space: tuple(other for other in grid if other in near[space] and other is not space) for space in grid}


def offer(option: Card | str) -> str:
    return f"{option} ({option['energy']:+})" if isinstance(option, Card) else option


class Hunt:
    def __init__(self, table: Table) -> None:
        self.table, self.params = table, table.params
        grid = table.game.boards[BOARD].grid
        self.moves = moves_of(table.game)
        self.discards = table.pile()
        self.timed = self.params["against_clock"]
        self.loss_is_final = table.players == 1 and not self.timed
        table.name_seats(*(f"Doctor {seat + 1}" for seat in table.seats))

        missions = table.deck("mission")
        right, bottom = grid.columns - 1, grid.rows - 1
        corners = [(0, 0), (right, bottom), (right, 0), (0, bottom)]
        self.doctors = []
        for seat in table.seats:
            hand, start = table.pile(seat), grid[corners[seat % len(corners)]]
            needs = missions.deal(self.params["hand_size"], hand)
            piles = hand, table.pile(seat), table.pile(seat)
            self.doctors.append(Doctor(seat, table.names[seat], start, *piles, needs, self.params["base_energy"]))
            table.log("{}'s Missions: {}", table.names[seat], hand, only=seat)

        piles_down = {space: table.pile() for space in grid if not space.blocked}
        for deck_id in ("key", "item", "monster"):
            deck = table.deck(deck_id)
            if len(deck) < len(piles_down):
                raise ValueError(f"the {deck_id} deck has {len(deck)} cards for {len(piles_down)} spaces")
            for pile in piles_down.values():
                deck.move(deck[-1], pile)
        self.stacks = {space: Stack(pile, table.pile(), pile[0].name) for space, pile in piles_down.items()}
        self.sites = dict.fromkeys(self.stacks, Site())
        self.rivals = [self.as_rival(doctor) for doctor in self.doctors]
        table.show(self.see, lambda view: draw(table.game, view))

    def round(self) -> Outcome | None:
        for doctor in self.doctors:
            if outcome := self.turn(doctor):
                return outcome
        if self.timed and self.table.round >= self.params["clock_turns"]:
            return Outcome("the Clock ran out")
        if self.deadlocked():
            return Outcome("deadlock: no needed key is left", deadlock=True)
        return None

    def turn(self, doctor: Doctor) -> Outcome | None:
        table = self.table
        if doctor.stunned:
            doctor.stunned -= 1
            table.log("{} is stunned, and misses a turn", doctor.name)
            self.rivals[doctor.seat] = self.as_rival(doctor)
            return None
        for _ in self.allowance(doctor):
            action = table.choose(doctor.seat, ACT, self.actions(doctor))
            if action == PASS:
                table.log("{} passes", doctor.name)
                break
            if action == MOVE:
                doctor.space = table.choose(doctor.seat, GO, self.moves[doctor.space], label=self.describe)
                if table.watched:
                    table.log("{} moves to {}", doctor.name, where(doctor.space))
                survived = True
            else:
                survived = self.search(doctor) if action == SEARCH else self.fight(doctor)
                self.sites[doctor.space] = self.as_site(self.stacks[doctor.space])
            self.rivals[doctor.seat] = self.as_rival(doctor)
            if not survived:
                return Outcome("the lone Doctor lost a fight") if self.loss_is_final else None
            if not doctor.needs:
                table.log("{} has every key", doctor.name)
                return Outcome("found every key", [doctor.seat])
        return None

    def allowance(self, doctor: Doctor) -> Iterator[int]:
        """Counts off a turn's actions. Against the Clock, one more is then offered at the price of an item."""
        yield from range(self.params["actions"])
        if not (self.timed and doctor.items):
            return
        item = self.table.choose(doctor.seat, SPEND, [KEEP, *doctor.items], label=offer)
        if isinstance(item, Card):
            doctor.items.move(item, self.discards)
            doctor.energy -= item["energy"]
            self.rivals[doctor.seat] = self.as_rival(doctor)
            self.table.count("items spent")
            self.table.log("{} spends {}, and has Energy {}", doctor.name, item, doctor.energy)
            yield self.params["actions"]

    def actions(self, doctor: Doctor) -> list[str]:
        site = self.sites[doctor.space]
        actions = [MOVE, PASS] if self.moves[doctor.space] else [PASS]
        if site.monster:
            return [FIGHT, *actions]
        if not site.searched or (site.keys and any(self.wants(doctor, key) for key in site.keys)):
            return [SEARCH, *actions]
        return actions

    def search(self, doctor: Doctor) -> bool:
        """False if it ends in a lost fight."""
        stack = self.stacks[doctor.space]
        if not self.sites[doctor.space].searched:
            monster = stack.down.draw(stack.up, doctor.seat)
            assert monster
            if monster.name != self.params["blank"]:
                self.table.log("{} searches, and finds {} (Energy {})", doctor.name, monster, monster["energy"])
                return self.fight(doctor) if self.params["forced_fights"] else True
            self.table.log("{} searches, and the way is clear", doctor.name)
            self.table.use(monster, doctor.seat)
            stack.up.move(monster, self.discards)
        self.collect(doctor, stack)
        return True

    def fight(self, doctor: Doctor) -> bool:
        table, stack, die = self.table, self.stacks[doctor.space], self.params["die"]
        monster = stack.up[0]
        table.use(monster, doctor.seat)
        table.count("fights")
        table.log("{} (Energy {}) fights {} (Energy {})", doctor.name, doctor.energy, monster, monster["energy"])
        hits = is_hit = False
        while hits == is_hit:
            own, other = table.roll(die), table.roll(die)
            hits, is_hit = own <= doctor.energy, other <= monster["energy"]
            words = ("misses", "hits")
            table.log(
                "  {} rolls {} and {}; the monster rolls {} and {}", doctor.name, own, words[hits], other, words[is_hit]
            )
        if hits:
            stack.up.move(monster, self.discards)
            self.collect(doctor, stack)
            return True
        table.count("fights lost")
        if not self.loss_is_final:
            self.stun(doctor, stack)
        return False

    def stun(self, doctor: Doctor, stack: Stack) -> None:
        self.turn_up(doctor, stack)
        doctor.stunned = self.params["stun_turns"]
        self.table.log("  {} is stunned", doctor.name)
        for key in doctor.keys:
            if key.name != stack.first_key:
                doctor.keys.move(key, stack.up)
                self.table.count("keys dropped")
                self.table.log("  {} drops {}", doctor.name, key)
        doctor.needs = list(doctor.missions)
        for key in doctor.keys:
            self.fill(doctor, key)

    def turn_up(self, doctor: Doctor, stack: Stack) -> None:
        while card := stack.down.draw(stack.up, doctor.seat):
            if card.deck == "key" and card.name == self.params["blank"]:
                self.table.log("  No key is hidden here")
                self.table.use(card, doctor.seat)
                stack.up.move(card, self.discards)
            else:
                self.table.log("  {} is turned up", card)

    def collect(self, doctor: Doctor, stack: Stack) -> None:
        table = self.table
        self.turn_up(doctor, stack)
        for card in stack.up:
            if card.deck == "item":
                stack.up.move(card, doctor.items)
                table.use(card, doctor.seat)
                doctor.energy += card["energy"]
                table.log("  {} takes {}, and has Energy {}", doctor.name, card, doctor.energy)
            elif self.wants(doctor, card.name):
                stack.up.move(card, doctor.keys)
                table.use(card, doctor.seat)
                table.log("  {} takes {}", doctor.name, card)
                if mission := self.fill(doctor, card):
                    table.use(mission, doctor.seat)

    def wants(self, doctor: Doctor, key: str) -> bool:
        return bool(self.params["take_all_keys"]) or any(mission.name == key for mission in doctor.needs)

    def fill(self, doctor: Doctor, key: Card) -> Card | None:
        """Strike off one Mission that the key matches."""
        mission = next((mission for mission in doctor.needs if mission.name == key.name), None)
        if mission:
            doctor.needs.remove(mission)
        return mission

    def deadlocked(self) -> bool:
        """With no monster left, nobody can be stunned, so no key will ever be dropped."""
        if any(site.monster or not site.searched for site in self.sites.values()):
            return False
        lying = {key for site in self.sites.values() for key in site.keys}
        return not any(mission.name in lying for doctor in self.doctors for mission in doctor.needs)

    # What is seen

    def as_site(self, stack: Stack) -> Site:
        up = {card.deck: card for card in stack.up}
        keys = tuple(card.name for card in stack.up if card.deck == "key")
        dealt = stack.first_key if "monster" in up and stack.first_key in keys else None
        return Site(True, up.get("monster"), not stack.down, up.get("item"), keys, dealt)

    def as_rival(self, doctor: Doctor) -> Rival:
        return Rival(doctor.space, doctor.energy, tuple([key.name for key in doctor.keys]), doctor.stunned)

    def see(self, seat: int | None) -> View:
        needs = None if seat is None else tuple([mission.name for mission in self.doctors[seat].needs])
        left = self.params["clock_turns"] - self.table.round if self.timed else None
        return View(MappingProxyType(self.sites), tuple(self.rivals), needs, left)

    def describe(self, space: Space) -> str:
        site = self.sites[space]
        things = [f"{site.monster} ({site.monster['energy']})"] if site.monster else []
        return f"{where(space)} {', '.join([*things, *site.keys]) or ('empty' if site.searched else 'unsearched')}"
