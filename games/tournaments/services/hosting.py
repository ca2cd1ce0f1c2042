"""Opening a tournament, and what its host may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.rules import Rules
from games.leaderboards.leagues.services import roster_for
from games.players.models import Player
from games.players.names import check_name, tidy
from games.races.services.rounds import end_round
from games.tournaments.models import (
    MAX_NAME,
    MOST_BREAK_SECONDS,
    MOST_MINUTES,
    MOST_ROUNDS,
    Tournament,
)
from games.tournaments.services import lifecycle
from games.tournaments.services.lifecycle import lock_tournament
from games.tournaments.services.rounds import remove_entries, round_in_play
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden, NotFound, Refusal

NEW_TOURNAMENTS = Limit(gettext_noop("Too many new tournaments."), 20, 3600)
MOST_LISTED = 3  # Unfinished, for each host.
MOST_DAYS_AHEAD = 366
JUST_PASSED = timedelta(minutes=1)  # A form gives the time to the minute.


def open_tournament(
    host: Player, rules: Rules, now: datetime, rounds: int, minutes: int, **terms: Any
) -> Tournament:
    """`terms` are its fields. Unless told, it takes bots if only its link can invite them."""
    tournament = Tournament(host=host, variant=rules.id, rounds=rounds, minutes=minutes, **terms)
    tournament.created_at, tournament.name, listed = now, tidy(tournament.name), tournament.listed
    if terms.get("allows_bots") is None:
        tournament.allows_bots = not listed
    if tournament.league_id:
        roster_for(host, tournament.league_id)  # Refuses anyone but a member.
        tournament.members_only = True
    _check_terms(tournament, now)
    if listed and host.hosted.filter(listed=True, finished_at=None).count() >= MOST_LISTED:
        raise Conflict(
            _("You have %(most)s listed tournaments. End one, or invite by link.")
            % {"most": MOST_LISTED}
        )
    NEW_TOURNAMENTS.spend(host.id, now)
    return lifecycle.store(tournament)


def _check_terms(tournament: Tournament, now: datetime) -> None:
    if tournament.format not in Tournament.Format.values:
        raise Refusal(_("A tournament is for points, or a knockout."))
    if not 1 <= tournament.rounds <= MOST_ROUNDS:
        raise Refusal(_("A tournament has 1 to %(most)s rounds.") % {"most": MOST_ROUNDS})
    if tournament.is_knockout and tournament.rounds < 2:
        raise Refusal(_("A knockout needs two rounds or more."))
    if not 1 <= tournament.minutes <= MOST_MINUTES:
        raise Refusal(_("A round lasts 1 to %(most)s minutes.") % {"most": MOST_MINUTES})
    if not 0 <= tournament.break_seconds <= MOST_BREAK_SECONDS:
        raise Refusal(_("A break lasts 0 to %(most)s seconds.") % {"most": MOST_BREAK_SECONDS})
    if tournament.league and tournament.listed:
        raise Refusal(_("A league’s tournament is for its members, so it cannot be listed."))
    if tournament.starts_at and tournament.starts_at < now - JUST_PASSED:
        raise Refusal(_("That starting time has passed."))
    if tournament.starts_at and tournament.starts_at > now + timedelta(days=MOST_DAYS_AHEAD):
        raise Refusal(_("A tournament may start a year ahead at most."))
    if len(tournament.name) > MAX_NAME:
        raise Refusal(
            _("A tournament’s name may have %(most)s characters at most.") % {"most": MAX_NAME}
        )
    try:
        if tournament.name:
            check_name(tournament.name)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


@contextmanager
def _as_host(
    id: str, player: object, now: datetime, may_be_over: bool = False
) -> Iterator[Tournament]:
    with lock_tournament(id, now) as tournament:
        if not isinstance(player, Player) or player.id != tournament.host_id:
            raise Forbidden(_("Only the host of a tournament can do that."))
        if tournament.finished_at and not may_be_over:
            raise Conflict(_("This tournament has finished."))
        yield tournament


def start(id: str, host: object, now: datetime) -> None:
    """Even ahead of a set time. Starting twice changes nothing."""
    with _as_host(id, host, now) as tournament:
        if tournament.started_at:
            return
        if not lifecycle.has_field(tournament):
            raise Conflict(
                _("A knockout needs two players. Send the link, and wait for someone to join.")
                if tournament.is_knockout
                else _("Nobody has joined. Send the link, and wait for someone to join.")
            )
        lifecycle.begin(tournament, now)


def pause(id: str, host: object, now: datetime) -> None:
    """Holds back the next round. One that is in play runs on."""
    with _as_host(id, host, now) as tournament:
        if not tournament.started_at:
            raise Conflict(_("This tournament has not started."))
        tournament.paused_until = now + lifecycle.PAUSE_WITHOUT_HOST


def resume(id: str, host: object, now: datetime) -> None:
    with _as_host(id, host, now) as tournament:
        if tournament.paused_until:
            lifecycle.unpause(tournament, now)


def remove(id: str, host: object, entry_id: str, now: datetime) -> None:
    """Takes a player off the standings for good. The others keep the points that they have."""
    with _as_host(id, host, now) as tournament:
        if not (entry := tournament.entries.filter(id=entry_id).first()):
            raise NotFound(_("That player is not in this tournament."))
        if not entry.player_id:
            raise Conflict(_("A computer rival stays to the end."))
        remove_entries(tournament, tournament.entries.filter(player=entry.player_id), now)


def end(id: str, host: object, now: datetime) -> None:
    with _as_host(id, host, now, may_be_over=True) as tournament:
        end_locked(tournament, now)


def end_locked(tournament: Tournament, now: datetime) -> None:
    """A round in play counts as it stands. Ending twice changes nothing."""
    if tournament.finished_at:
        return
    if not (round := round_in_play(tournament)):
        lifecycle.finish(tournament, now)
        return
    tournament.rounds = round.number
    if round.race_id:
        end_round(round.race_id, now)
