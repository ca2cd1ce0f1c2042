"""A match that asks first, and the game that is left for it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.live.presence import renew
from games.races.events import queue_lengths
from games.races.models import Excused, Race, Ticket
from games.races.services import computers, queueing
from tests import make
from tests.races import racing


def asking(player=None):
    return queueing.enqueue(player or make.player(), STEWART, timezone.now(), asks=True)


def accept(ticket):
    with racing.committing():
        queueing.pair_up(ticket.queue, timezone.now(), accepting=ticket.id)


def test_a_race_is_made_only_once_both_have_accepted(clock):
    ann = asking()
    accept(ann)  # There is nothing to accept yet.
    bob = asking()
    assert queue_lengths() == {}
    accept(bob)
    assert not Race.objects.exists()
    accept(ann)
    assert Race.objects.get().seats.count() == 2


def test_whoever_does_not_answer_is_dropped_and_the_other_meets_the_next(clock):
    ann, bob, cy = asking(), asking(), asking()
    accept(bob)
    clock.shift(queueing.ANSWER_WITHIN)
    renew([ann, bob, cy], timezone.now())
    accept(ann)  # Too late.
    assert not Race.objects.exists()
    left = Ticket.objects.all()
    assert {(ticket.id, ticket.accepted) for ticket in left} == {(bob.id, False), (cy.id, False)}
    assert [ticket.answer_by for ticket in left] == [timezone.now() + timedelta(seconds=15)] * 2


def test_a_rival_who_leaves_puts_the_other_back_in_the_queue(clock):
    ann, _ = asking(), asking()
    queueing.leave(ann, timezone.now())
    assert queue_lengths() == {"stewart": 1}


def test_the_last_game_is_excused_and_a_race_with_the_computer_is_called_off(clock):
    racing.stock_runs()
    ann, bob = make.player(), make.player()
    make.game(racing.LAST_CARDS, ann, created_at=timezone.now() - timedelta(minutes=1))
    last = make.game(racing.LAST_CARDS, ann)
    (seat,) = racing.start(computers.race_computer(bob, STEWART, 1, timezone.now()))
    racing.play(seat, 1)
    for ticket in asking(ann), asking(bob):
        accept(ticket)
    assert [each.game for each in Excused.objects.all()] == [last]
    assert racing.race_of(seat).aborted == "matched"


@pytest.mark.parametrize("answers", [True, False])
def test_a_program_is_not_asked_and_waits_for_a_rival_who_is(bot, answers):
    with bot(make.player()).socket("/ws/v1/queue/stewart") as program:
        with bot(make.player()).socket("/ws/v1/queue/stewart?ask=true") as busy:
            assert set(busy.next("match", accepted=False)) == {"type", "ms", "accepted"}
            program.next("match", accepted=True)
            if answers:
                busy.send("accept")
                assert busy.next("paired")["id"] == program.next("paired")["id"]
        if not answers:
            program.next("unmatched")
