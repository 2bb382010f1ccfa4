import json

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from core import IllegalBet
from core.game.dice import ROLLS
from core.store.table import game_of, state_of
from core.table import limits
from core.table.compiled_bets import CALLS
from core.table.engine import Tables
from core.table.live.game import LiveGame
from core.table.live.next_roll import next_roll
from core.table.record import view_of
from core.table.seat import Seat
from tests.core.table.test_settlement import RULES

LANES = 3
lanes = st.integers(0, LANES - 1)


class Casino(RuleBasedStateMachine):
    """Single tables, saved and loaded at will, beside one engine that holds them all."""

    @initialize(rules=st.sampled_from(RULES), buy_in=st.sampled_from([4_050, 100_000]))
    def sit_down(self, rules, buy_in):
        self.games = [LiveGame(Seat(rules, buy_in)) for _ in range(LANES)]
        self.wide = Tables(self.games[0].seat.tables.compiled, LANES, buy_in)
        self.nets = [0] * LANES

    @rule(lane=lanes, source=st.randoms(use_true_random=True))
    def bet(self, lane, source):
        game, bets = self.games[lane], self.wide.compiled.bets
        for _ in range(8):
            held = game.seat.view.stakes
            near = [bet for bet in bets if bet.name in held or bet.backs in held or bet.number is None]
            name, cents = (
                source.choice(source.choice([bets, near])).name,
                100 * source.choice([0, 1, 5, 7, 30, 6000]),
            )
            row, before = game.seat.row(name), state_of(game)
            reason = limits.refusal(self.wide, row, lane, cents)
            try:
                game.bet(name, cents)
            except IllegalBet as refusal:
                assert (state_of(game), str(refusal)) == (before, reason)
                continue
            assert reason is None and game.seat.stake(name) == cents
            stakes = np.array([cents]), np.array([held.get(name, 0)])
            self.nets[lane] -= int(
                np.sum(self.wide.vig_up_front(row, stakes[0]) - self.wide.vig_up_front(row, stakes[1]))
            )
            self.wide.stake(row, np.array([lane]), stakes[0])

    @rule(lane=lanes, on=st.sampled_from(CALLS), pick=st.integers(0, 9))
    def call(self, lane, on, pick):
        seat = self.games[lane].seat
        if names := [name for name in seat.view.stakes if seat.definition(name).can_be_called]:
            seat.call(name := names[pick % len(names)], on)
            self.wide.calls[seat.row(name), lane] = CALLS.index(on)

    @rule(source=st.randoms(use_true_random=True))
    def roll(self, source):
        rolls = source.choices(ROLLS, k=LANES)
        for lane, (game, roll) in enumerate(zip(self.games, rolls, strict=True)):
            foreseen = {p.gain for p in next_roll(game.seat)[0] if p.roll.split()[0] == str(roll.total)}
            gain = game.roll(roll).gain_cents
            assert gain in foreseen
            self.nets[lane] += gain
        self.wide.roll(np.array([roll.code for roll in rolls]))

    @rule(lane=lanes)
    def save_and_load(self, lane):
        state = state_of(self.games[lane])
        self.games[lane] = game_of(json.loads(json.dumps(state)))
        assert state_of(self.games[lane]) == state

    @invariant()
    def money_is_conserved_and_lanes_equal_single_tables(self):
        for lane, game in enumerate(self.games):
            view = game.seat.view
            assert view == view_of(self.wide.only(np.array([lane])))
            assert view.net == self.nets[lane]
            assert view.rail >= 0 and all(cents > 0 for cents in view.stakes.values())
            assert all(game.seat.definition(name).backs in (None, *view.stakes) for name in view.stakes)


TestCasino = Casino.TestCase
TestCasino.settings = settings(max_examples=40, stateful_step_count=50)
