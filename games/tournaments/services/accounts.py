"""What becomes of a player's tournaments when their account changes, or is deleted."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.live.models import Presence
from games.players.models import Player
from games.tournaments.models import Placing, Tournament
from games.tournaments.services.entering import leave_locked
from games.tournaments.services.lifecycle import delete, lock_tournament
from games.web.outages import after_commit
from games.web.refusals import NotFound


def _unfinished_ids(player: Player) -> list[str]:
    theirs = Q(host=player) | Q(id__in=player.entries.values("tournament"))
    unfinished = Tournament.objects.filter(theirs, finished_at=None)
    return list(unfinished.order_by("id").values_list("id", flat=True))


def move_entries_to_account(guest: Player, account: Player) -> None:
    """Where both have raced in one tournament, both stand, and the better placed plays on.

    It must run before the guest's games and seats are moved, since tournaments are locked first.
    """
    ids = _unfinished_ids(guest)
    for tournament in (
        Tournament.objects.filter(id__in=ids).select_for_update(no_key=True).order_by("id")
    ):
        both = tournament.entries.filter(player__in=[guest, account])
        if both.filter(is_removed=True).exists():
            both.update(is_removed=True)
        if both.filter(has_left=False).exists():
            both.update(has_left=False)
        unplayed = set(both.filter(results=None).values_list("id", flat=True))
        best_first = both.order_by("is_out", "-points", "joined_at")
        others = sorted(best_first.values_list("id", flat=True), key=unplayed.__contains__)[1:]
        both.filter(id__in=unplayed.intersection(others)).delete()
        both.filter(id__in=others).update(has_left=True)
    guest.entries.update(player=account)
    guest.hosted.update(host=account)
    Tournament.objects.filter(id__in=ids).update(version=F("version") + 1)
    Presence.objects.filter(place__in=ids, holder=guest.id).update(holder=account.id)


def update_entries(player: Player) -> None:
    """Shows a new or hidden name, and takes a new bot out of wherever bots are not invited."""

    def update() -> None:
        for id in _unfinished_ids(player):
            with suppress(NotFound), lock_tournament(id, now := timezone.now()) as tournament:
                if player.is_bot and not tournament.allows_bots:
                    leave_locked(tournament, player, now)

    after_commit(update)  # A tournament is locked before its players.


def export_tournaments(player: Player) -> dict[str, QuerySet[Any, Any]]:
    terms = "id", "name", "variant", "format", "rounds", "minutes", "listed", "league"
    return {
        "tournaments_hosted": player.hosted.values(*terms, "created_at", "starts_at"),
        "tournaments": player.entries.values(
            "tournament", "joined_at", "has_left", "is_removed", "points", "wins", "trophy"
        ),
        "tournament_rounds": Placing.objects.filter(entry__player=player).values(
            "game", "place", "points", tournament=F("round__tournament"), number=F("round__number")
        ),
    }


def leave_all_tournaments(player: Player, now: datetime) -> None:
    """For a deleted account. Its nameless results stay, since others' points were won off them."""
    for id in _unfinished_ids(player):
        with suppress(NotFound), lock_tournament(id, now) as tournament:
            leave_locked(tournament, player, now)
            if tournament.host_id == player.id and not (
                tournament.started_at or tournament.starts_at
            ):
                delete(tournament)  # Nobody is left who could start it.
    player.hosted.update(host=None, name="", version=F("version") + 1)
    player.entries.filter(results=None, tournament__finished_at__isnull=False).delete()
