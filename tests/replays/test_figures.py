"""A result's time and moves are those to its score, and every page says so."""

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.play.endings import end_games
from tests import dailies, make
from tests.reading import words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]

NO_CARD = "t1>t3 undo " * 4
ONE_CARD = "t1>t3 undo t1>f undo t1>t3 undo t1>t3 undo"
DEAD_ENDS = "↩️ 4 dead ends"


def daily():
    return dailies.start(make.player(), "steve").game


def practice():
    return make.game(dailies.daily("steve", ago=2).deal)


def ended(client, game, moves):
    make.moves(game, map(parse_move, moves.split()), gap_ms=10_000)
    end_games([game.id], timezone.now())
    client.force_login(game.player)
    return game


@pytest.mark.parametrize(
    ("moves", "figures"),
    [(NO_CARD, "101 – –"), (ONE_CARD, "102 0:30.0 3"), (dailies.SOLUTION, "104 0:30.0 3")],
)
def test_a_dailys_result_labels_its_figures(client, moves, figures):
    game = ended(client, daily(), moves)
    outcome = words(client.get(f"{game.get_absolute_url()}/outcome"))
    assert f"Time to score Moves to score 1 {game.player.name}" in outcome
    assert figures in outcome
    assert "0:00" not in outcome.partition("Next deal")[0]


@pytest.mark.parametrize(
    ("moves", "figures", "sentence"),
    [
        (NO_CARD, "Moves played 8", "No card scored in 8 moves."),
        (
            ONE_CARD,
            "Time to 102 cards 0:30.0 Moves to 102 cards 3",
            "Reached 102 cards in 0:30.0 and 3 moves, of 8 played.",
        ),
        (dailies.SOLUTION, "Time 0:30.0 Moves 3", "Won in 0:30.0 and 3 moves."),
    ],
)
def test_a_result_and_its_replay_label_their_figures(client, moves, figures, sentence):
    game = ended(client, practice(), moves)
    outcome = words(client.get(f"{game.get_absolute_url()}/outcome"))
    assert figures in outcome
    assert "0:00" not in outcome.partition("Next deal")[0]
    assert sentence in words(client.get(f"/replays/{game.id}"))


@pytest.mark.parametrize(
    ("moves", "lines"),
    [(NO_CARD, [DEAD_ENDS]), (ONE_CARD, ["⏱ reached in 0:30 · 3 moves", DEAD_ENDS])],
)
def test_the_text_to_share_labels_them_too(client, moves, lines):
    game = ended(client, daily(), moves)
    shared = client.get(f"{game.get_absolute_url()}/outcome").context["share_text"]
    assert shared.splitlines()[2:-1] == lines
