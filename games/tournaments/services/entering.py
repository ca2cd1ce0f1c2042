"""Joining a tournament and leaving it."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.players.models import Player
from games.races.services.rounds import withdraw
from games.tournaments.models import MOST_PLAYERS, Entry, Tournament
from games.tournaments.services.lifecycle import lock_tournament
from games.tournaments.services.rounds import round_in_play
from games.tournaments.standings import count_players
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden

ENTRIES = Limit(gettext_noop("Too many tournaments joined and left."), 60, 600)


def entry_of(tournament: Tournament, player: Player) -> Entry | None:
    own = tournament.entries.filter(player=player)
    return own.order_by("has_left", "is_out", "-points", "id").first()


def check_may_join(tournament: Tournament, player: Player | None) -> None:
    """Raises the refusal that `join` would. With no player, that which a new guest would get."""
    entry = player and entry_of(tournament, player)
    if entry and entry.is_removed:
        raise Forbidden(_("You have been removed from this tournament."))
    if entry and not entry.has_left:
        return
    if tournament.finished_at:
        raise Conflict(_("This tournament has finished."))
    if tournament.members_only and not (
        player and player.memberships.filter(league=tournament.league_id).exists()
    ):
        raise Forbidden(
            _("This tournament is for the members of a league. Ask for its link.")
            if player
            else _("This tournament is for the members of a league. If you are one, sign in.")
        )
    if player and player.is_bot and not tournament.allows_bots:
        raise Forbidden(_("Bots are not invited to this tournament."))
    if not entry and not tournament.takes_entries:
        raise Conflict(_("This knockout has started, so its field is fixed. You can watch it."))
    if not entry and count_players(tournament) >= MOST_PLAYERS:
        raise Conflict(
            _("This tournament is full: it has %(most)s players. You can watch it.")
            % {"most": MOST_PLAYERS}
        )


def join(id: str, player: Player, now: datetime) -> Entry:
    """A latecomer plays from the next round. Joining twice gives the same entry."""
    ENTRIES.spend(player.id, now)
    with lock_tournament(id, now) as tournament:
        check_may_join(tournament, player)
        if not (entry := entry_of(tournament, player)):
            return tournament.entries.create(player=player, joined_at=now)
        entry.has_left = False
        entry.save(update_fields=["has_left"])
        return entry


def leave(id: str, player: Player, now: datetime) -> None:
    ENTRIES.spend(player.id, now)
    with lock_tournament(id, now) as tournament:
        leave_locked(tournament, player, now)


def leave_locked(tournament: Tournament, player: Player, now: datetime) -> None:
    """Their points stand, and so does their score in a round in play."""
    if tournament.finished_at:
        return
    own = tournament.entries.filter(player=player, is_removed=False)
    if tournament.takes_entries:
        own.filter(results=None).delete()
    own.update(has_left=True)
    if (round := round_in_play(tournament)) and round.race_id:
        withdraw(round.race_id, player.id, now)
