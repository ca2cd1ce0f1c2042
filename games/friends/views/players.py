"""The page of friends and leagues, one player's page, and a board of friends."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.daily.services import HEADLINE, last_played
from games.friends.services import challenges, following
from games.friends.services.standings import with_news
from games.leaderboards import boards
from games.leaderboards.boards import Board
from games.leaderboards.leagues.services import leagues_of
from games.leaderboards.pickers import pickers_of
from games.leaderboards.services import rows_among
from games.play.favourites import favourites_of
from games.players.credentials import player_of
from games.players.services import player_for
from games.web.families import grouped
from games.web.limits.services import address_of
from games.web.refusals import NotFound


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "friends/index.html", _index(request))


def _index(request: HttpRequest) -> dict[str, object]:
    if not (player := player_of(request)):
        return {}
    now = timezone.now()
    today = timezone.localdate(now)
    rules = last_played(player, today) or [*favourites_of(player), *HEADLINE][0]
    return {
        "friends": with_news(following.friends_of(player), today, now),
        "waiting": challenges.waiting_for(player, now),
        "history": challenges.history_of(player),
        "followers": following.not_followed_back(player),
        "blocked": following.blocked_by(player),
        "privacy": following.privacy_of(player),
        "leagues": leagues_of(player),
        "groups": grouped(favourites_of(player)),
        "board": Board(boards.DAILY, rules, today),
    }


@require_safe
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "")
    if found := following.account_named(name):
        return redirect("friends:player", found.id)
    context = _index(request) | {"sought": name, "not_found": True}
    return render(request, "friends/index.html", context)


@require_safe
@never_cache
def show(request: HttpRequest, id: str) -> HttpResponse:
    visitor, now = player_of(request), timezone.now()
    if visitor and visitor.id == id:
        return redirect("friends:index")
    other = following.other_player(visitor, id)
    context: dict[str, object] = {"other": other}
    if visitor and other.id in following.followed_ids(visitor):
        context |= {
            "friend": with_news([other], timezone.localdate(now), now)[0],
            "takes_challenges": challenges.takes_challenges(other),
            "groups": grouped(favourites_of(visitor)),
        }
    elif visitor:
        context["is_blocked"] = visitor.blocks.filter(other=other).exists()
    return render(request, "friends/player.html", context)


@require_safe
@never_cache
def board(request: HttpRequest, name: str) -> HttpResponse:
    try:
        board = Board.named(name)
    except ValueError as error:
        raise NotFound(str(error)) from None
    now, player = timezone.now(), player_of(request)
    context = pickers_of(
        board, player, now, lambda each: reverse("friends:board", args=[each.name])
    )
    context["rows"] = rows_among(board, [player, *following.friends_of(player)]) if player else []
    return render(request, "friends/board.html", context)


@require_POST
def act(request: HttpRequest, id: str, action: str) -> HttpResponse:
    other = following.other_player(player_of(request), id)  # First, so a wrong id makes no guest.
    player = player_for(request)
    if action == "block":
        following.block(player, other, timezone.now())
    elif action == "report":
        following.report(player, other, address_of(request))
        messages.success(request, _("Thank you. Whoever runs this site will see your report."))
    else:
        getattr(following, action)(player, other)
    return redirect("friends:player", id)


@require_POST
def set_privacy(request: HttpRequest) -> HttpResponse:
    declines, hides = "declines_challenges" in request.POST, "appears_offline" in request.POST
    following.set_privacy(player_for(request), declines, hides, timezone.now())
    messages.success(request, _("Saved."))
    return redirect("friends:index")
