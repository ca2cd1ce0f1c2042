"""A direct challenge's life. No race exists, and no deal is used, until it is accepted.

Every change is made with both players' rows locked, so a player's challenges, blocks and settings
take turns.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.rules import Rules
from games.friends.events import challenge_changes
from games.friends.models import DirectChallenge, Privacy
from games.play.models import Game
from games.play.services import change_game
from games.players.models import Player
from games.players.services import lock_players
from games.practice import services as practice
from games.races.models import Race, Seat
from games.races.services import challenges as recordings
from games.races.services.lifecycle import open_race
from games.races.services.seating import NEW_RACES, seat_players
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden, NotFound

State = DirectChallenge.State

CHALLENGES = Limit(gettext_noop("Too many challenges."), 60, 3600)
MOST_RECORDINGS = 3  # That wait for one friend.
KEPT_FOR = timedelta(days=14)
WAIT_SECONDS = 120  # For both to come to the table.
MOST_SHOWN = 20


class NotOpen(Conflict):
    def __init__(self) -> None:
        super().__init__(_("This challenge is no longer open."))


def _own(player: Player) -> QuerySet[DirectChallenge]:
    own = DirectChallenge.objects.filter(Q(sender=player) | Q(recipient=player))
    return own.select_related("sender", "recipient", "game", "race").order_by("-version")


def find(player: Player | None, id: str) -> DirectChallenge:
    if player and (challenge := _own(player).filter(id=id).first()):
        return challenge
    raise NotFound(_("You have no such challenge. It may be too old."))


def _save(challenge: DirectChallenge, now: datetime) -> None:
    challenge.version = max(challenge.version + 1, int(now.timestamp() * 1000))
    challenge.save()
    for player_id in challenge.sender_id, challenge.recipient_id:
        challenge_changes.publish_on_commit(player_id, {"version": challenge.version})


@contextmanager
def _changing(player: Player, id: str, now: datetime) -> Iterator[DirectChallenge]:
    found = find(player, id)
    with transaction.atomic():
        lock_players(found.sender_id, found.recipient_id)
        yield (challenge := find(player, id))
        _save(challenge, now)


def close_all(challenges: QuerySet[DirectChallenge], state: State, now: datetime) -> None:
    """In a transaction that has locked one player of each."""
    for challenge in challenges.filter(state__in=DirectChallenge.OPEN):
        challenge.state = state
        _save(challenge, now)


def takes_challenges(player: Player) -> bool:
    declines = Privacy.objects.filter(player=player, declines_challenges=True)
    return not (player.is_bot or player.is_hidden or declines.exists())


def offer(sender: Player, recipient: Player, rules: Rules, now: datetime) -> DirectChallenge:
    """It replaces any earlier offer of the sender's, who can race only one at a time."""
    CHALLENGES.spend(sender.id, now)
    with transaction.atomic():
        lock_players(sender.id, recipient.id)
        if not sender.follows.filter(other=recipient).exists():
            raise Forbidden(_("You can challenge only a player whom you follow."))
        if not takes_challenges(recipient):
            raise Conflict(
                _("%(name)s is not taking challenges.") % {"name": recipient.public_name}
            )
        if sender.is_hidden or sender.is_bot:
            raise Forbidden(_("This account cannot send challenges."))
        close_all(sender.challenges_sent.filter(state=State.OFFERED), State.WITHDRAWN, now)
        challenge = DirectChallenge(
            sender=sender, recipient=recipient, variant=rules.id, created_at=now
        )
        _save(challenge, now)
    return challenge


def record(sender: Player, id: str, now: datetime) -> Game:
    """The sender plays first. Asking again gives the same game."""
    with _changing(sender, id, now) as challenge:
        if challenge.sender != sender:
            raise Forbidden(_("That is for whoever sent the challenge."))
        if challenge.game:
            return challenge.game
        if seat := seat_in(challenge, sender):  # It was accepted a moment ago.
            assert seat.game is not None
            return seat.game
        if challenge.state != State.OFFERED:
            raise NotOpen
        sent = sender.challenges_sent.filter(recipient=challenge.recipient)
        waiting = sent.filter(state__in=[State.RECORDING, State.RECORDED])
        if waiting.count() >= MOST_RECORDINGS:
            raise Conflict(
                _("%(most)s of your recordings already wait for this friend.")
                % {"most": MOST_RECORDINGS}
            )
        challenge.state = State.RECORDING
        challenge.game = practice.start(sender, challenge.rules, now)
        change_game(challenge.game, allows_hints=False)  # The friend will have none.
        return challenge.game


def send_recordings(games: list[Game]) -> None:
    """Runs after games end. One without a move leaves nothing to race."""
    if unplayed := [game.id for game in games if game.kind == "races" and not game.seq]:
        _offer_recordings_again(unplayed)
    if not (moved := {game.id: game.seq > 0 for game in games if game.kind == "practice"}):
        return
    for found in (
        recording := DirectChallenge.objects.filter(game__in=moved, state=State.RECORDING)
    ):
        with transaction.atomic():
            lock_players(found.sender_id, found.recipient_id)
            state = State.RECORDED if moved[found.game_id or ""] else State.WITHDRAWN
            close_all(recording.filter(id=found.id), state, timezone.now())


def _offer_recordings_again(unplayed: list[str]) -> None:
    """A friend who accepted one, and whose race was then called off, has not seen its cards."""
    accepted = DirectChallenge.objects.filter(state=State.ACCEPTED, game__isnull=False)
    lost = accepted.filter(race__seats__game__in=unplayed, race__aborted__gt="")
    for found in lost:
        with transaction.atomic():
            lock_players(found.sender_id, found.recipient_id)
            for challenge in lost.filter(id=found.id):
                challenge.state, challenge.race = State.RECORDED, None
                _save(challenge, timezone.now())


def seat_in(challenge: DirectChallenge, player: Player) -> Seat | None:
    return player.seats.filter(race=challenge.race_id).first() if challenge.race_id else None


def accept(recipient: Player, id: str, now: datetime) -> Seat:
    """Accepting again gives the same seat."""
    with _changing(recipient, id, now) as challenge:
        sender = challenge.sender
        if challenge.recipient != recipient:
            raise Forbidden(_("That is for whoever was challenged."))
        if seat := seat_in(challenge, recipient):
            return seat
        if challenge.state == State.RECORDED and challenge.game_id:
            seat = recordings.accept(
                recordings.issue(sender, challenge.game_id, now), recipient, now
            )
        elif challenge.seconds_left(now):
            NEW_RACES.spend(recipient.id, now)
            with open_race(
                challenge.rules, Race.Kind.ROOM, now, wait_seconds=WAIT_SECONDS
            ) as roster:
                seat = seat_players(roster, [sender, recipient])[1]
            close_all(recipient.challenges_sent.filter(state=State.OFFERED), State.WITHDRAWN, now)
        else:
            raise NotOpen
        challenge.state, challenge.race_id = State.ACCEPTED, seat.race_id
        return seat


def call_off(player: Player, id: str, now: datetime) -> None:
    """Its recipient declines it, or its sender withdraws it. Too late, it does nothing."""
    with _changing(player, id, now) as challenge:
        if challenge.state in DirectChallenge.OPEN:
            challenge.state = State.WITHDRAWN if challenge.sender == player else State.DECLINED


def put_off(recipient: Player, id: str, now: datetime) -> None:
    with _changing(recipient, id, now) as challenge:
        challenge.put_off |= challenge.recipient == recipient


def waiting_for(player: Player, now: datetime) -> list[DirectChallenge]:
    """Those that the player could accept now, latest first."""
    received = player.challenges_received.filter(state__in=[State.OFFERED, State.RECORDED])
    return [  # As a rule there is none, so the query is kept plain.
        challenge
        for challenge in received.select_related("sender").order_by("-version")
        if (challenge.game_id or challenge.seconds_left(now)) and not challenge.sender.is_hidden
    ][:MOST_SHOWN]


def history_of(player: Player) -> list[DirectChallenge]:
    """The player's recordings, and the races that came of any challenge."""
    sent = Q(sender=player, game__isnull=False) & ~Q(state=State.WITHDRAWN)
    return list(_own(player).filter(sent | Q(state=State.ACCEPTED, race__aborted=""))[:MOST_SHOWN])


def notice_for(player: Player, now: datetime) -> DirectChallenge | None:
    """The one that most needs the player: a friend at the table, a live offer, or a recording."""
    accepted = player.challenges_sent.filter(game=None, state=State.ACCEPTED)
    at_table = accepted.filter(race__starts_at=None, race__finished_at=None)
    waiting = (each for each in waiting_for(player, now) if not each.put_off)
    return at_table.first() or min(waiting, key=lambda each: bool(each.game_id), default=None)


def latest_version(player_id: str) -> int:
    """Of any of the player's challenges, or 0."""
    own = DirectChallenge.objects.filter(Q(sender=player_id) | Q(recipient=player_id))
    return own.aggregate(latest=Max("version"))["latest"] or 0


def forget_old_challenges(now: datetime) -> None:
    """A job. Their games and races stay."""
    DirectChallenge.objects.filter(version__lt=(now - KEPT_FOR).timestamp() * 1000).delete()


def recorded_for(game: Game) -> Player | None:
    """The friend whom this game waits for, if any."""
    waiting = DirectChallenge.objects.filter(game=game, state__in=DirectChallenge.OPEN)
    challenge = waiting.select_related("recipient").first() if game.seq else None
    return challenge.recipient if challenge else None
