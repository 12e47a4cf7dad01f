"""The NES's deal."""

from dataclasses import replace
from itertools import islice

import pytest

from tetrisprinter.game import PIECES, Box, IllegalMove, Move, Plan, dealt_pieces, play_out


def opening(deal, count=20):
    return "".join(islice(dealt_pieces(deal), count))


def test_two_known_openings():
    assert opening(0) == "OLJOSTZSTJZOIOLSIIZL"
    assert opening(3) == "ZLSJOJTOSZLTOZLTSLZI"


def test_a_huge_number_names_a_deal_too():
    assert opening(32767 * 2**47 + 3) == opening(3)


def test_the_deal_is_roughly_fair_and_seldom_repeats_a_piece():
    pieces = opening(1, 7000)
    assert all(800 < pieces.count(piece) < 1200 for piece in PIECES)
    assert 0 < sum(map(str.__eq__, pieces, pieces[1:])) < 500  # A plain die would give 1,000.


def test_replay_holds_a_dealt_plan_to_its_deal():
    moves = (Move("O", 0, -2), Move("L", 0, 1))
    plan = Plan(8, 6, (0, 0, 0), ((9, 9, 9),), dict.fromkeys(PIECES, 0), Box(0, 8, 2), moves)
    assert play_out(replace(plan, deal=0)) == play_out(plan)
    with pytest.raises(IllegalMove, match=r"move 1 .* deal 3 gives Z there"):
        play_out(replace(plan, deal=3))
    with pytest.raises(IllegalMove, match=r"move 2 .* deal 0 gives L there"):
        play_out(replace(plan, deal=0, moves=(moves[0], Move("J", 0, 1))))
