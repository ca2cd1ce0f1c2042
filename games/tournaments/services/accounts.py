"""What becomes of a player's tournaments when their account changes, or is deleted."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from games.leaderboards.leagues.models import Membership
from games.live.changes import save_changes
from games.live.models import Presence
from games.players.models import Player
from games.tournaments.models import Entry, Placing, Tournament
from games.tournaments.services.entering import leave_locked
from games.tournaments.services.lifecycle import delete, lifecycle, lock_tournament
from games.tournaments.services.rounds import add_up, award_trophies, discard
from games.web.outages import after_commit
from games.web.refusals import NotFound


def _unfinished_ids(player: Player) -> list[str]:
    theirs = Q(host=player) | Q(id__in=player.entries.values("tournament"))
    unfinished = Tournament.objects.filter(theirs, finished_at=None)
    return list(unfinished.order_by("id").values_list("id", flat=True))


def move_entries_to_account(guest: Player, account: Player) -> None:
    """It must run before the guest's games and seats are moved: tournaments are locked first."""
    ids, in_both = _unfinished_ids(guest), guest.entries.filter(tournament__entries__player=account)
    theirs = Tournament.objects.filter(id__in=[*ids, *in_both.values_list("tournament", flat=True)])
    for tournament in theirs.select_for_update(no_key=True).order_by("id"):
        both = tournament.entries.filter(player__in=[guest, account])
        if len(entries := sorted(both, key=lambda entry: entry.player_id != account.id)) > 1:
            _merge(tournament, *entries)
    guest.entries.update(player=account)
    guest.hosted.update(host=account)
    Tournament.objects.filter(id__in=ids).update(version=F("version") + 1)
    Presence.objects.filter(place__in=ids, holder=guest.id).update(holder=account.id)


def _merge(tournament: Tournament, kept: Entry, *others: Entry) -> None:
    """Makes one entry of them. In a round that both raced, the account's game stands."""
    for other in others:
        doubled = other.results.filter(round__in=[*kept.results.values_list("round", flat=True)])
        if not kept.results.exists():
            kept.reached, kept.place, kept.is_out = other.reached, other.place, other.is_out
        discard(doubled, timezone.now())
        other.results.update(entry=kept)
        kept.has_left &= other.has_left
        kept.is_removed |= other.is_removed
        other.delete()
    kept.save()
    if kept.is_removed:
        discard(kept.results.filter(round__is_scored=False), timezone.now())
    save_changes(add_up(tournament))
    if tournament.finished_at:
        award_trophies(tournament)


@receiver(post_delete, sender=Membership)
def remove_former_member(instance: Membership, **_: object) -> None:
    """A league's tournament drops whoever is not a member whenever it is advanced."""
    unfinished = Tournament.objects.filter(league=instance.league_id, finished_at=None)
    after_commit(lambda: lifecycle.advance_each(unfinished.values_list("id", flat=True)))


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
