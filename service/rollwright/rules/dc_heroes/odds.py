"""Exact chances of a check, in whole-number weights over one common scale.

Doubles can go on without end, so the count stops at a horizon: a total past which nothing that was
asked about changes. What lies beyond it is still weighed exactly, as one lump.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import permutations, product
from math import ceil
from typing import NamedTuple, TypeVar

from rollwright.errors import InvalidInput
from rollwright.rules.chances import NEGLIGIBLE, Chance, chances
from rollwright.rules.dc_heroes.check import Check, OnDoubles, Outcome, first_mishap
from rollwright.rules.dc_heroes.effect import Effect
from rollwright.rules.model import Model

Value = TypeVar("Value", bound=Hashable)

THROWS = 100
PLAIN_THROWS = tuple(Counter(map(sum, permutations(range(1, 11), 2))).items())
"""Each sum of two unlike faces, and how many of the hundred throws give it."""
DOUBLES = range(4, 21, 2)
"""The sums of the doubles that may be rolled on."""
MAX_HORIZON = 6000

_PLAIN_BY_WAYS = [
    (ways, [thrown for thrown, same in PLAIN_THROWS if same == ways]) for ways in range(2, 11, 2)
]
_NEAREST_HORIZON = 220
"""A total so unlikely that every tail's last row begins well before it."""
_ENDINGS = 91
"""The throws that end a roll. Double ones is one of them, and so ends 1 in 91 of endless rolls."""


class RollOdds(Model):
    """The chances of a Dice Action."""

    success: tuple[Chance[bool], ...]
    """Whether it works."""
    outcome: tuple[Chance[Outcome], ...]
    """Success, or why not."""
    column_shifts: tuple[Chance[int], ...]
    """Earned by the roll."""
    raps: tuple[Chance[int], ...]
    """The RAPs gained, counting a failure as 0."""


class Spread(NamedTuple):
    """Every way that a check can end."""

    scale: int
    failures: dict[Outcome, int]
    hits: dict[int, int]
    """By column shifts earned."""
    endless: bool
    """Whether the most shifts in `hits` also stand for any more."""

    def weigh(self, on_hit: Callable[[int], Value], on_failure: Value) -> dict[Value, int]:
        weights = defaultdict(int, {on_failure: sum(self.failures.values())})
        for shifts, weight in self.hits.items():
            weights[on_hit(shifts)] += weight
        return weights

    def rows(self, kind: type[Value], weights: dict[Value, int]) -> tuple[Chance[Value], ...]:
        return chances(kind, {key: Fraction(n, self.scale) for key, n in weights.items()})

    def counts(self, on_hit: Callable[[int], int]) -> tuple[Chance[int], ...]:
        """The rows of a number that grows with the shifts, or is always 0."""
        weights = self.weigh(on_hit, 0)
        *values, last = sorted(weights)
        if not self.endless or not last:
            return self.rows(int, weights)
        least, tail = ceil(self.scale * NEGLIGIBLE), weights[last]
        while values and tail + weights[values[-1]] < least:
            last = values.pop()
            tail += weights[last]
        exact = {value: Fraction(weights[value], self.scale) for value in values}
        return chances(int, {**exact, last: Fraction(tail, self.scale)}, or_more=True)

    def roll_odds(self, effect: Effect | None) -> RollOdds:
        hit = sum(self.hits.values())
        return RollOdds(
            success=self.rows(bool, {False: self.scale - hit, True: hit}),
            outcome=self.rows(Outcome, {**self.failures, Outcome.SUCCESS: hit}),
            column_shifts=self.counts(lambda shifts: shifts),
            raps=self.counts(effect.raps) if effect else (),
        )


def exact_spread(
    check: Check, effect: Effect | None, settled: Callable[[int], bool] = lambda _: True
) -> Spread:
    """`settled(shifts)` says that no more shifts could change what the caller will ask."""

    def is_far_enough(total: int) -> bool:
        shifts = check.judge(total).shifts
        earning = not effect or not effect.effect_value or effect.raps(shifts) > 0
        return shifts > 0 and earning and settled(shifts)

    if check.on_doubles is not OnDoubles.ROLL:
        return near_spread(check)
    horizon = bisect_left(range(MAX_HORIZON + 1), True, lo=_NEAREST_HORIZON, key=is_far_enough)
    if horizon > MAX_HORIZON:
        detail = f"Exact odds follow totals up to {MAX_HORIZON:,}, and this roll needs more."
        raise InvalidInput(detail, field="on_doubles", rule="limit")
    return _spread(check, horizon)


def near_spread(check: Check) -> Spread:
    """Exact where the roll has a highest total; otherwise good to well under 1e-12."""
    if check.on_doubles is OnDoubles.ROLL:
        return _spread(check, _NEAREST_HORIZON)
    last_throw_from = check.target if check.on_doubles is OnDoubles.UNTIL_SUCCESS else 0
    return _spread(check, last_throw_from + max(DOUBLES) + 1)


def _spread(check: Check, horizon: int) -> Spread:
    # No roll throws more often than this on its way to the horizon, so every division is exact.
    scale = _ENDINGS * THROWS ** (horizon // min(DOUBLES) + 1)
    going: dict[int, int] = defaultdict(int)
    stopped: dict[int, int] = defaultdict(int)
    failures: dict[Outcome, int] = defaultdict(int)
    hits: dict[int, int] = defaultdict(int)

    def end(outcome: Outcome, shifts: int, weight: int) -> None:
        if outcome is Outcome.SUCCESS:
            hits[shifts] += weight
        else:
            failures[outcome] += weight

    # Only the first throw meets the hazards.
    each = scale // THROWS
    for faces in product(range(1, 11), repeat=2):
        total = sum(faces)
        if mishap := first_mishap(check.hazards, total):
            failures[mishap] += each
        elif faces == (1, 1):
            failures[Outcome.DOUBLE_ONES] += each
        else:
            (going if faces[0] == faces[1] else stopped)[total] += each

    for total in range(min(DOUBLES), horizon, 2):
        if not (each := going.pop(total, 0) // THROWS):
            continue
        if not check.rolls_on(total):
            stopped[total] += each * THROWS
            continue
        for ways, sums in _PLAIN_BY_WAYS:
            weight = each * ways
            for thrown in sums:
                stopped[total + thrown] += weight
        for thrown in DOUBLES:
            going[total + thrown] += each
        ones = check.after_double_ones(total + 2)
        end(ones.outcome, ones.shifts, each)

    if beyond := sum(going.values()):
        stopped[horizon] += beyond - beyond // _ENDINGS
        ones = check.after_double_ones(horizon)
        end(ones.outcome, ones.shifts, beyond // _ENDINGS)
    for total, weight in stopped.items():
        roll = check.judge(total)
        end(roll.outcome, roll.shifts, weight)
    return Spread(scale, failures, hits, endless=bool(beyond))
