from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.daily.days import DAY, day_named, first_open_day
from games.leaderboards.boards import DAILY, WEEK, monday_of
from games.leaderboards.leagues import services
from games.play.favourites import favourites_of
from games.players.credentials import player_of
from games.players.services import player_for
from games.web.families import grouped, paired
from games.web.refusals import game_named
from games.web.repeats import once


@once
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    """The list is a part of the friends' page. This one shows only a name that was refused."""
    if request.method != "POST":
        return redirect(f"{reverse('friends:index')}#leagues")
    player = player_of(request)
    name, rules = request.POST.get("name", ""), game_named(request.POST.get("variant", ""))
    try:
        return redirect(services.found(player, name, rules))
    except services.BadName as error:
        context = {"leagues": services.leagues_of(player), "groups": grouped(favourites_of(player))}
        typed = {"league_name": name, "chosen": rules, "error": str(error)}
        return render(request, "leagues/index.html", context | typed, status=error.status)


@require_safe
@never_cache
def league(request: HttpRequest, id: str, variant: str = "", date: str = "") -> HttpResponse:
    player, now = player_of(request), timezone.now()
    roster, groups = services.roster_for(player, id), grouped(favourites_of(player))
    rules, today = game_named(variant or roster.league.variant), timezone.localdate(now)
    day = day_named(date, now) if date else today
    context = {
        "league": roster.league,
        "roster": roster,
        "rules": rules,
        "links": paired(groups, lambda each: reverse("leagues:league", args=[id, each.id, day])),
        "day": day,
        "monday": monday_of(day),
        "earlier": day - DAY,
        "later": day + DAY if day < today else None,
        "replays": day < first_open_day(now),
        "boards": roster.boards(rules, day),
        "orders": {"daily": DAILY.order, "week": WEEK.order},
    }
    return render(request, "leagues/league.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    """A GET joins nobody, since chat apps fetch links to preview them."""
    league = services.invited_to(invitation)
    if request.method == "POST":
        services.join(player_for(request), league)
    elif league not in services.leagues_of(player_of(request)):
        return render(request, "leagues/join.html", {"league": league})
    return redirect(league)


@once
@require_POST
def replace_link(request: HttpRequest, id: str) -> HttpResponse:
    services.replace_link(player_of(request), id)
    messages.success(request, gettext("The league has a new link. The old one no longer works."))
    return redirect("leagues:league", id)


@once
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, id: str, member_id: str) -> HttpResponse:
    """A GET asks first."""
    if request.method != "POST":
        roster = services.roster_to_remove_from(player_of(request), id, member_id)
        if not (member := next((each for each in roster.members if each.id == member_id), None)):
            return redirect(roster.league)
        context = {"league": roster.league, "roster": roster, "member": member}
        return render(request, "leagues/remove.html", context)
    services.remove(player_of(request), id, member_id)
    if member_id == request.user.pk:
        messages.success(request, gettext("You have left the league."))
        return redirect("leagues:index")
    messages.success(
        request, gettext("Removed. To keep them from joining again, replace the link.")
    )
    return redirect("leagues:league", id)
