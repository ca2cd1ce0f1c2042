from itertools import pairwise
from random import Random

import pytest

from games.cards.clearing.habits import wins
from games.cards.clearing.rules import GAMES
from games.cards.computer.player import LEVELS, play
from games.cards.computer.prove import prove_fair
from games.cards.computer.runs import run
from games.cards.computer.sight import guess, sight_of, unseen
from games.cards.engine.cards import FACE_UP, HIDDEN
from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import UNDO
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view
from games.cards.solver.verdict import Difficulty
from games.play.pace import is_superhuman

both_games = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.id)


@both_games
@pytest.mark.parametrize("moves", [15, 250])
def test_a_sight_names_each_card_that_has_shown_in_its_place_and_no_other(rules, moves):
    history, chance, shown = History(deal(rules, "sight")), Random(1), set()
    for _ in range(moves):
        seen = view(history.position)
        shown |= {*seen["layout"], *seen["stock"], *seen["waste"]}
        legal = [*legal_moves(history.position)] * 3
        history.play(chance.choice(legal + [UNDO] * bool(history.standing)))
    now, true = sight_of(history, history.seq - 1).now, history.position_at(history.seq - 1)

    def known(cards):
        return tuple(card and (card if FACE_UP[card] in shown else HIDDEN) for card in cards)

    assert now == true._replace(layout=known(true.layout), stock=known(true.stock))
    assert set(unseen(now)) == set(rules.all_cards) - shown
    assert view(guess(now, 7)) == view(true)


@both_games
def test_each_level_wins_more_than_the_one_two_below(rules):
    deals = [deal(rules, f"levels-{number}") for number in range(16)]
    won = [sum(play(position, level).won for position in deals) for level in (1, 3, 5)]
    assert all(weaker < stronger for weaker, stronger in pairwise(won))


@both_games
def test_there_are_deals_of_each_grade_and_weak_players_win_the_easier_more(rules):
    easy, medium, hard = (wins(prove_fair(rules, "grades", [each]).position) for each in Difficulty)
    assert easy > medium > hard


@both_games
def test_a_rival_wins_what_its_level_wins_at_a_persons_pace(rules):
    position = prove_fair(rules, "rival", [Difficulty.EASY]).position
    for level in LEVELS:
        log, _, won = run(position, level)
        history = History(position, [move for move, _ in log])
        assert history.position.is_won == won >= play(position, level).won
        assert not is_superhuman(rules, [move for move, _ in log], log[-1][1])
