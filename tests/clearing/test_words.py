"""The lessons, hints and reviews of Pyramid and TriPeaks."""

import re
from collections import Counter
from random import Random

import pytest

from games.cards.clearing import reasons
from games.cards.clearing.rules import GAMES
from games.cards.computer.sight import first_sight
from games.cards.engine.cards import FACE_UP, name_of
from games.cards.engine.goals import score_of
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import parse_move
from games.cards.engine.notation import all_cards, read_position, write_position
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play, play_all
from games.cards.engine.visibility import view
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from games.lessons.steps import LESSONS
from games.web.phrases import worded
from tests import make
from tests.coach.cases import answer, assert_has, finished, running
from tests.positions import laid_out

both_games = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.id)
# The 5 on top can pair only with the waste's 8, since the other lies on it.
TRAP = laid_out("pyramid", "5C", "8D 5H", waste="8S")._replace(redeals=0)


def seen(position):
    return first_sight(view(position)).now


@both_games
def test_each_step_of_a_lesson_scores_and_only_the_last_wins(rules):
    ends = []
    for step in LESSONS[rules.id]:
        start = step.position(rules)
        ends.append(play_all(start, [parse_move(move) for move, _ in step.script()]))
        assert score_of(ends[-1]) > score_of(start), step.title
        assert max(Counter(all_cards(start)).values()) == 1, step.title
    assert [end.is_won for end in ends] == [False] * 4 + [True]
    assert read_position(write_position(start)) == start


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (
            TRAP,
            "p2+p3",
            "It clears 2 cards. That frees the 5♣. "
            "Pairing the 5♥ with the 8♠ would leave the 5♣ with no partner.",
        ),
        (laid_out("pyramid", "2C", "KD 3H"), "p2", "It removes a king, which no other card needs."),
        (
            laid_out("pyramid", "5C", stock="9D", waste="8H 4S"),
            "s+w",
            "It thins out the stock. That uncovers the 8♥ in the waste.",
        ),
        (laid_out("pyramid", "5C", stock="9D 8H"), "deal", "It is the only move."),
        (
            laid_out("tripeaks", "KC 8D AS", ". . 2H", waste="3C"),
            "p6>w",
            "It can start a run of 3 cards. That turns up a card.",
        ),
    ],
)
def test_a_reason_says_what_the_move_does(position, move, reason):
    assert worded(reasons.reason_for(seen(position), [parse_move(move)])) == reason


def test_a_shorter_run_is_told_of_the_longer():
    position = seen(laid_out("tripeaks", "4C 2D 5S", waste="3C"))
    words = "Among the free cards, the 4♣ starts a longer run, of 2."
    assert worded(reasons.reason_against(position, parse_move("p2>w"))) == words
    assert worded(reasons.reason_against(position, parse_move("p1>w"))) == ""


@both_games
def test_reasons_name_only_visible_cards_and_a_loss_in_plain_sight_is_a_loss(rules):
    chance, losses = Random(1), 0
    for number in range(8):
        position = deal(rules, f"reasons-{number}")
        while moves := list(legal_moves(position)):
            now = seen(position)
            cards = *now.layout, *now.stock, *now.waste
            visible = {name_of(card) for card in cards if card in FACE_UP}
            for move in moves:
                words = worded(reasons.reason_for(now, [move])) + worded(
                    reasons.advice_for(now, [move])
                )
                words += worded(reasons.reason_against(now, move))
                assert set(re.findall(r"(?:10|\w)[♣♦♥♠]", words)) <= visible
                if reasons.loses_in_plain_sight(now, move):
                    losses += 1
                    assert solve(play(position, move)).result is Outcome.LOST
            position = play(position, chance.choice(moves))
    assert bool(losses) == rules.pairs


@pytest.mark.django_db
@both_games
def test_hints_lead_to_a_win(rules):
    game = running("deal", make.proof(rules.id).position)
    while not game.won:
        hint = answer("hint", game)
        assert (hint["result"], bool(hint["reason"])) == ("won", True)
        make.moves(game, [parse_move(hint["move"])])


@pytest.mark.django_db
def test_a_review_names_the_pair_that_lost_and_the_one_that_was_better():
    review = answer("review", finished("p3+w", TRAP))
    assert_has(review, result="lost", losing_move=1)
    (point,) = review["turning_points"]
    assert_has(point, kind="mistake", better="p2+p3", reason="It leaves the 5♣ with no partner.")


@pytest.mark.django_db
@both_games
def test_a_whole_game_is_reviewed(rules):
    review = answer("review", finished("deal " * 23, make.proof(rules.id).position))
    assert review["chances"][0]["chance"] > 0
    assert review["result"] == ("won" if rules.pairs else "lost")
