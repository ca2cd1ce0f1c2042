"""Founding, joining and running a league."""

from dataclasses import dataclass
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_noop

from games.cards.engine.rules import Rules
from games.leaderboards.boards import DAILY, WEEK, Board
from games.leaderboards.leagues.models import League, Membership
from games.leaderboards.services import Row, rows_among
from games.players.models import Player
from games.races.names import told_apart
from games.web.ids import new_id
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden, NotFound, Refusal

MOST_MEMBERS = 100
NEW_LEAGUES = Limit(gettext_noop("Too many new leagues."), 10, 3600)


class BadName(Refusal):
    def __init__(self) -> None:
        super().__init__(
            gettext("A league’s name is 1 to 40 visible characters, with a letter or digit.")
        )


@dataclass(frozen=True)
class Roster:
    """As one member sees it: with names that are public and not alike, so not to be saved."""

    league: League
    members: list[Player]

    @property
    def owner(self) -> Player:
        return self.members[0]

    def boards(self, rules: Rules, day: date) -> dict[str, list[Row]]:
        """For that day and its week."""
        boards = (Board.around(kind, rules, day) for kind in (DAILY, WEEK))
        return {board.kind.id: rows_among(board, self.members) for board in boards}


def leagues_of(player: Player | None) -> list[League]:
    return [each.league for each in player.memberships.select_related("league")] if player else []


def _active(league_id: str) -> QuerySet[Membership]:
    """A deactivated account keeps its place, in case it is restored, but counts for nothing."""
    return Membership.objects.filter(league=league_id, player__is_active=True)


def roster_for(player: Player | None, id: str) -> Roster:
    """A league is refused to an outsider just as one that does not exist."""
    memberships = list(_active(id).select_related("league", "player"))
    members = [membership.player for membership in memberships]
    if player not in members:
        raise NotFound(
            gettext("You are in no such league. Sign in, or ask its owner for the link.")
        )
    for member in members:
        if member != player and member.is_hidden:
            member.name, member.chosen_name, member.is_bot = member.public_name, "", False
    named = [member for member in members if member.mark == "guest"]
    for guest, name in zip(named, told_apart([(g.bare_name, g.mark) for g in named]), strict=True):
        guest.chosen_name = name
    return Roster(memberships[0].league, members)


def found(player: Player | None, name: str, rules: Rules) -> League:
    if not player or player.is_guest:
        raise Forbidden(gettext("Starting a league needs an account. Joining one does not."))
    league = League(name=name, variant=rules.id)
    try:
        league.clean_fields()
    except ValidationError:
        raise BadName from None
    NEW_LEAGUES.spend(player.id)
    with transaction.atomic():
        league.save()
        league.memberships.create(player=player)
    return league


_NO_INVITATION = gettext_noop(
    "This link opens no league. It may have been replaced: ask for the new one."
)


def invited_to(invitation: str) -> League:
    if league := League.objects.filter(invitation=invitation).first():
        return league
    raise NotFound(gettext(_NO_INVITATION))


@transaction.atomic
def join(player: Player, league: League) -> None:
    """Joins a league from `invited_to`. Joining twice changes nothing."""
    if not League.objects.select_for_update(no_key=True).filter(invitation=league.invitation):
        raise NotFound(gettext(_NO_INVITATION))
    if _active(league.id).exclude(player=player).count() >= MOST_MEMBERS:
        raise Conflict(
            gettext("This league is full: it has %(most)s members.") % {"most": MOST_MEMBERS}
        )
    league.memberships.get_or_create(player=player)


def roster_to_remove_from(player: Player | None, id: str, member_id: str) -> Roster:
    """Anyone may leave, and the owner may remove anyone."""
    return (roster_for if player and player.id == member_id else _owned)(player, id)


def remove(player: Player | None, id: str, member_id: str) -> None:
    _end_membership(roster_to_remove_from(player, id, member_id).league.id, member_id)


def leave_all_leagues(player: Player) -> None:
    for league_id in sorted(player.memberships.values_list("league", flat=True)):
        _end_membership(league_id, player.id)


@transaction.atomic
def _end_membership(league_id: str, player_id: str) -> None:
    """A league goes with its last member. The lock is `join`'s, so nobody comes or goes unseen."""
    if League.objects.select_for_update(no_key=True).filter(id=league_id):
        Membership.objects.filter(league=league_id, player=player_id).delete()
        League.objects.filter(id=league_id, memberships=None).delete()


def replace_link(player: Player | None, id: str) -> None:
    League.objects.filter(id=_owned(player, id).league.id).update(invitation=new_id())


def _owned(player: Player | None, id: str) -> Roster:
    if (roster := roster_for(player, id)).owner != player:
        raise Forbidden(gettext("Only the league’s owner may do that."))
    return roster


def move_memberships_to_account(guest: Player, account: Player) -> None:
    """Where both are members the earlier stays, since it may be the owner's."""
    for own in account.memberships.filter(league__memberships__player=guest):
        both = Membership.objects.filter(league=own.league_id, player__in=[guest, account])
        both[1].delete()
    guest.memberships.update(player=account)
