import json
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, count
from pathlib import Path
from random import Random
from statistics import median

import pytest

from games.cards.engine.legality import IllegalMove, legal_moves
from games.cards.engine.notation import read_position
from games.cards.engine.rules import FREECELL, KLONDIKE_3, STEVE, STEWART, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play, play_all
from games.cards.solver.prove import prove
from games.cards.solver.solve import solve, warm_up
from games.cards.solver.verdict import Outcome, Verdict
from tests.positions import UNDECIDED, data, ending

BENCHMARKS = Path(__file__).parents[2] / "benchmarks" / "data"


def test_stewart_verdicts_agree_with_a_separate_implementation():
    for line in data("stewart-verdicts"):
        expected = Outcome.WON if line["winnable"] else Outcome.LOST
        assert solve(read_position(line["position"])).result is expected


def test_a_won_position_needs_no_moves():
    assert solve(ending("steve")) == Verdict(Outcome.WON, (), 1)


def test_a_king_on_a_lower_card_of_its_suit_loses_stewart_without_a_search():
    assert solve(ending("stewart", "-QC KC", "KD", "QD", "JD")) == Verdict(Outcome.LOST, (), 1)


def test_a_card_that_waits_on_the_cards_under_it_loses_klondike_without_a_search():
    position = ending("klondike", "-KD -KH -JC QC", stock="KC KS QS JS TS")
    assert solve(position) == Verdict(Outcome.LOST, (), 1)


def test_a_pile_of_every_card_is_solved():
    cards = " ".join(rank + suit for rank in "KQJT98765432A" for suit in "CDHSCDHS")
    assert len(solve(ending("steve", cards)).moves) == 104


@pytest.mark.parametrize("variant", ["steve", "klondike", "klondike-3"])
def test_a_stock_of_every_card_is_solved(variant):
    suits = "CDHS" * VARIANTS[variant].decks
    cards = " ".join(rank + suit for rank in "A23456789TJQK" for suit in suits)
    assert solve(ending(variant, stock=cards)).result is Outcome.WON


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_no_position_on_a_winning_line_is_called_lost(rules):
    proof = prove(rules, "line")
    positions = list(accumulate(proof.solution, play, initial=proof.position))
    results = [solve(position, max_nodes=3000).result for position in positions[::5]]
    assert Outcome.LOST not in results
    assert Outcome.WON in results


@pytest.mark.parametrize("rules", [STEVE, KLONDIKE_3], ids=lambda rules: rules.id)
def test_a_game_is_won_from_where_aimless_play_left_it(rules):
    random, position = Random(1), deal(rules, "aimless")
    for _ in range(15):
        position = play(position, random.choice(list(legal_moves(position))))
    assert play_all(position, solve(position).moves).is_won


def test_steve_solutions_are_short_and_have_no_move_to_spare():
    def wins(position, moves):
        try:
            return play_all(position, moves).is_won
        except IllegalMove:
            return False

    for line in (BENCHMARKS / "steve-deals.jsonl").read_text().splitlines()[:3]:
        position = read_position(json.loads(line))
        moves = solve(position).moves
        assert len(moves) <= 200
        assert wins(position, moves)
        assert not any(wins(position, moves[:n] + moves[n + 1 :]) for n in range(len(moves)))


def test_freecell_11982_is_proved_lost():
    assert solve(deal(FREECELL, "11982")).result is Outcome.LOST


def test_freecells_first_deals_are_won_by_short_lines():
    lengths = [len(solve(deal(FREECELL, str(number))).moves) for number in range(1, 101)]
    assert all(lengths)
    assert median(lengths) <= 95


@pytest.mark.parametrize("number", ["7107", "11230", "27799"])
def test_a_freecell_deal_on_which_one_search_would_drown_is_soon_won_by_another(number):
    assert solve(deal(FREECELL, number), max_nodes=300_000).result is Outcome.WON


def test_a_search_that_runs_out_of_positions_is_unknown():
    verdict = solve(UNDECIDED, max_nodes=5000)
    assert (verdict.result, verdict.moves) == (Outcome.UNKNOWN, ())
    assert 5000 <= verdict.nodes < 5200


def test_a_search_stops_soon_after_it_is_told_to():
    polls = count(1)
    verdict = solve(UNDECIDED, should_stop=lambda: next(polls) >= 5)
    assert verdict.result is Outcome.UNKNOWN
    assert verdict.nodes < 30_000


def test_being_stopped_while_shortening_still_gives_a_win():
    position, polls = deal(STEVE, "stop"), count()
    short = solve(position, should_stop=lambda: next(polls) < 0)
    searching, polls = next(polls) - 5, count()
    hurried = solve(position, should_stop=lambda: next(polls) >= searching)
    assert play_all(position, hurried.moves).is_won
    assert len(hurried.moves) >= len(short.moves)


def test_a_small_search_allocates_little():
    warm_up()
    position = deal(STEWART, "small")
    tracemalloc.start()
    solve(position)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20


def test_threads_get_the_verdicts_that_one_would():
    positions = [deal(STEVE, str(seed)) for seed in range(6)]

    def bounded(position):
        return solve(position, max_nodes=100_000)

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(bounded, positions)) == list(map(bounded, positions))


def test_the_types_are_imported_without_numba():
    check = "import sys, games.cards.solver.verdict; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=BENCHMARKS.parents[1])
