"""The sweep, against brute force and known answers."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetrisprinter.convert.strips.sweep import NEVER, Prices, Sweep, slots

EXACT = 10**6


def swept(prices, most_states=EXACT, **options):
    return Sweep(prices, most_states, lambda: None, **options)


def cells_of(slot, column):
    return frozenset((column + x, y) for x, y in slot.cells)


def prices_for(wanted, laying_price, leaving_price):
    width, height = wanted.shape
    inside = {(x, y) for x, y in np.argwhere(wanted).tolist()}
    laying = [
        [laying_price() if cells_of(laid, x) <= inside else NEVER for laid in slots(height)]
        for x in range(width)
    ]
    leaving = np.array([[leaving_price() for _ in range(height)] for _ in range(width)]) * wanted
    return Prices(np.array(laying), leaving, wanted)


def rectangle(width, height):
    return prices_for(np.ones((width, height), bool), lambda: 0, lambda: NEVER)


def priced_pieces(prices):
    laid = slots(prices.wanted.shape[1])
    return {
        cells_of(laid[n], x): prices.laying[x, n] for x, n in np.argwhere(prices.laying < NEVER)
    }


def brute_force(prices):
    pieces = priced_pieces(prices)

    def cheapest(free):
        if not free:
            return 0
        cell = max(free)
        ways = [({cell}, prices.leaving[cell])]
        ways += [(cells, price) for cells, price in pieces.items() if cell in cells <= free]
        costs = [price + cheapest(free - cells) for cells, price in ways if price < NEVER]
        return min([NEVER, *costs])

    return cheapest({(x, y) for x, y in np.argwhere(prices.wanted).tolist()})


def price_of(drops, prices):
    covered = [cell for drop in drops for cell in drop.cells()]
    assert len(set(covered)) == len(covered)
    pieces, left = priced_pieces(prices), set(np.ndindex(prices.wanted.shape)) - set(covered)
    laying = sum(pieces[frozenset(drop.cells())] for drop in drops)
    return laying + sum(prices.leaving[cell] for cell in left)


@settings(max_examples=120)
@given(st.sampled_from([(8, 1), (6, 2), (5, 3), (4, 4), (2, 7), (1, 9)]), st.integers(0, 10**6))
def test_the_sweep_finds_what_brute_force_does(size, seed):
    random = Random(seed)
    wanted = np.array([random.random() < 0.9 for _ in range(size[0] * size[1])]).reshape(size)
    prices = prices_for(
        wanted, lambda: random.choice([0, 1, 5, NEVER]), lambda: random.choice([0, 7, 30, NEVER])
    )
    sweep = swept(prices)
    assert sweep.cost == brute_force(prices)
    if sweep.cost < NEVER:
        assert price_of(sweep.tiling(random.random), prices) == sweep.cost


@pytest.mark.parametrize(("width", "height", "count"), [(2, 2, 1), (4, 2, 4), (6, 2, 9)])
def test_walking_back_at_random_reaches_every_tiling(width, height, count):
    sweep, random = swept(rectangle(width, height)), Random(0).random
    assert len({frozenset(sweep.tiling(random)) for _ in range(count * 100)}) == count


def test_cells_that_do_not_divide_by_four_have_no_tiling():
    assert swept(rectangle(7, 3)).cost == NEVER


def test_a_sweep_stops_where_no_state_is_left():
    wanted = np.ones((41, 1), bool)
    wanted[5] = False
    sweep = swept(prices_for(wanted, lambda: 0, lambda: NEVER))
    assert (sweep.cost, sweep.columns) == (NEVER, 5)


def test_a_cell_that_no_piece_can_cover_ends_a_sweep_before_it_starts():
    wanted = np.ones((41, 1), bool)
    wanted[[36, 38]] = False
    sweep = swept(prices_for(wanted, lambda: 0, lambda: NEVER))
    assert (sweep.cost, sweep.columns) == (NEVER, 0)


def test_a_sweep_with_too_few_states_goes_back_from_a_dead_end():
    random, went_back = Random(0), 0
    for _ in range(20):
        prices = prices_for(
            np.ones((20, 4), bool), lambda: random.choice([0, 9, NEVER]), lambda: NEVER
        )
        sweep = swept(prices, most_states=2)
        if sweep.cost < NEVER:
            went_back += sweep.columns > 20
            assert price_of(sweep.tiling(random.random), prices) == sweep.cost
    assert went_back


def test_only_a_tiling_under_the_limit_counts():
    prices = prices_for(np.ones((5, 1), bool), lambda: 2, lambda: 7)
    assert [swept(prices, limit=limit).cost for limit in (9, 10)] == [NEVER, 9]


def test_few_states_are_enough_for_a_deep_strip():
    prices = rectangle(12, 9)
    assert price_of(swept(prices, most_states=50).tiling(Random(0).random), prices) == 0
