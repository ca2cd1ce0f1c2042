"""What rivals and spectators hear of each other: effort, reactions, and tables that are shown."""

import pytest
from django.utils import timezone

from games.friends.services.following import block
from games.play.effort import Effort
from games.races.consumers.reactions import REACTING
from games.races.order import Standing
from games.races.runs import Run
from games.races.services import computers, rematches
from games.races.story import what_decided
from tests import make
from tests.positions import ending
from tests.races import racing
from tests.servers import eventually


def test_a_rival_hears_of_a_dead_end_and_of_backing_out(bot):
    racing.stock(1, ending("stewart", "QC KC", "KD"), ["t2>f"])
    ann, bob = racing.start(*racing.room(make.player(), make.player()))
    with racing.lines(bot, ann, bob) as (first, second):
        first.send("move", seq=1, move="t2>f")
        assert second.next("rival", moves=1)["stuck"]
        first.send("move", seq=2, move="undo")
        heard = second.next("rival", moves=2)
        assert [heard[key] for key in ("stuck", "backing", "undos")] == [False, 1, 1]


def test_a_reaction_reaches_all_but_its_sender_and_those_kept_apart_by_a_block(bot):
    ann, bob, cy = racing.started(3)
    block(cy.player, ann.player, timezone.now())
    with (
        racing.lines(bot, ann, bob, cy) as (first, second, third),
        bot().socket(f"/ws/v1/races/{ann.race_id}") as watching,
    ):
        for line in first, second, third, watching:
            line.next("race")
        first.send("react", reaction="good-luck")
        for line in second, watching:
            assert line.next("reaction") == {"type": "reaction", "seat": 1, "reaction": "good-luck"}
        second.send("react", reaction="nice")
        assert [line.next("reaction")["seat"] for line in (first, third)] == [2, 2]
        for bad in "<b>hi", ["nice"], None:
            first.send("react", reaction=bad)
            assert first.next("reject")["reason"] == "malformed"


def test_reactions_pass_between_a_result_and_the_rematch_that_waits(bot):
    ann, bob = racing.started()
    racing.play(ann, 1)
    racing.resign(bob)
    offer = rematches.rematch(ann.race_id, bob.player, timezone.now())
    with racing.lines(bot, ann, offer) as (at_result, in_rematch):
        for line in at_result, in_rematch:
            line.next("race")
        in_rematch.send("react", reaction="good-game")
        assert at_result.next("reaction")["seat"] == bob.number != offer.number
        at_result.send("react", reaction="nice")
        heard = in_rematch.next("reaction")
        assert [heard[key] for key in ("seat", "name", "reaction")] == [None, ann.name, "nice"]


def test_reactions_are_limited(local_bot, settings):
    ann, _ = racing.started()
    settings.LIMITS = True
    with racing.lines(local_bot, ann) as (line,):
        for _ in range(2 * REACTING.most + 1):  # They may fall in two windows.
            line.send("react", reaction="oops")
        assert line.next("reject")["reason"] == "too_fast"


def test_a_room_that_shows_its_cards_shows_every_table_and_counts_for_nothing(bot):
    racing.stock_runs(gap_ms=200)
    ann, bob = racing.room(make.player(), make.player(), size=3, show_cards=True)
    computers.add_to_room(ann.race_id, ann.player, 5, timezone.now())
    with bot().socket(f"/ws/v1/races/{ann.race_id}") as watching:
        watching.next("race", show_cards=True, rated=False)
        racing.start(ann, bob)
        assert watching.next("table", seat=1)["view"]["tableau"][0] == ["??", "QC"]
        racing.play(ann, 1)
        assert watching.next("table", seat=1)["view"]["tableau"][0] == ["KC"]
        eventually(
            lambda: (
                watching.send("ping")
                or (
                    watching.next("pong")
                    and any(
                        frame["type"] == "table" and frame["seat"] == 3 for frame in watching.frames
                    )
                )
            )
        )
    assert ann.game.cards_known
    racing.resign(ann)
    racing.resign(bob)
    assert rematches.rematch(ann.race_id, ann.player, timezone.now()).race.show_cards


def run(*moves):
    """Each is its second and the score by then, or "stuck"."""
    made = Run([0], [Standing(0)])
    for seq, (second, score) in enumerate(moves, 1):
        last = made.standings[-1]._replace(moves=seq, effort=str(Effort(stuck=score == "stuck")))
        if score != "stuck" and score > last.score:
            last = last._replace(score=score, score_ms=second * 1000)
        made.times.append(second * 1000)
        made.standings.append(last)
    return made


@pytest.mark.parametrize(
    ("loser", "sentence"),
    [
        ([], "You made no move."),
        ([(10, 9), (46, 52)], "Level on 52, but Ann got there 1.0 seconds sooner."),
        ([(10, 9), (44, 16)], "You were ahead until 0:40, then fell behind."),
        ([(10, 9), (20, "stuck"), (30, 10)], "You were ahead until 0:40, then fell behind."),
        (
            [(10, 9), (41, "stuck"), (42, 9), (43, "stuck")],
            "You were ahead until 0:40, then hit 2 dead ends.",
        ),
        ([(10, 9), (20, "stuck")], "You led by 6 at 0:10, then hit a dead end."),
        ([(10, 2)], "You were never ahead, and scored nothing after 0:10."),
        ([(44, 2)], "You were never ahead."),
        ([(10, 0)], "You were never ahead."),
    ],
)
def test_one_sentence_says_what_decided_a_race(loser, sentence):
    winner = run((5, 3), (40, 20), (45, 52))
    assert what_decided(winner, run(*loser), ("Ann", None), 45_000) == sentence
