from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.cards.engine.rules import VARIANTS
from games.cards.solver.verdict import Difficulty
from games.deals.models import Deal
from games.deals.services import open_deal
from games.play.carrying import chosen_move
from games.play.models import Game
from games.play.pages import table_context
from games.play.replays.services import solved_deal, watchable_game
from games.play.services import own_game
from games.players.credentials import player_of
from games.players.services import player_for
from games.practice import services
from games.practice.numbers import UNWINNABLE, BadNumber, number_after, read_number
from games.web.refusals import Conflict, NotFound, Refusal, game_named


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    rules = game_named(request.POST.get("variant", ""))
    difficulty = request.POST.get("difficulty", "").strip().lower()
    if difficulty not in ("", *Difficulty):
        raise Refusal(gettext("The difficulty is easy, medium or hard."))
    shuffle = request.POST.get("shuffle", "").strip().lower()
    if shuffle not in ("", "proved", "plain"):
        raise Refusal(gettext("The shuffle is proved or plain."))
    plain = shuffle == "plain"
    return redirect(services.start(player_for(request), rules, timezone.now(), difficulty, plain))


@require_http_methods(["GET", "HEAD", "POST"])
def by_number(request: HttpRequest, variant: str) -> HttpResponse:
    rules = game_named(variant)
    if not rules.numbered:
        message = gettext("The deals of %(game)s have no numbers.")
        raise NotFound(message % {"game": gettext(rules.name)})
    if request.method != "POST":
        return render(request, "practice/number.html", {"rules": rules})
    typed = request.POST.get("number", "")
    try:
        seed = str(read_number(typed))
    except BadNumber as error:
        context = {"rules": rules, "typed": typed, "error": str(error)}
        return render(request, "practice/number.html", context, status=error.status)
    return redirect(services.start_on_seed(player_for(request), rules, seed, timezone.now()))


def _numbering(deal: Deal | None) -> dict[str, object]:
    if not deal or not deal.number:
        return {}
    return {"next_number": number_after(deal.number), "is_unwinnable": deal.number == UNWINNABLE}


def _origin(game: Game) -> dict[str, object]:
    """Its deal's number, or its day. Only a deal that was asked for can be from the archive."""
    return _numbering(game.deal) | {"daily": game.cards_known and getattr(game.deal, "daily", None)}


@require_safe
def table(request: HttpRequest, id: str) -> HttpResponse:
    """Also for an offline game that the site has, to look at or carry on."""
    game = own_game(request.user, id)
    if game.get_absolute_url() != request.path:  # It is another mode's.
        return redirect(game)
    context = {"menu_template": "practice/menu.html"} | _origin(game)
    return render(request, "practice/game.html", table_context(game) | context)


@require_safe
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    game, now = own_game(request.user, id), timezone.now()
    if not game.is_over(now):  # The deal's link would lead to its solution.
        raise Conflict(gettext("This game is not over yet."))
    deal = open_deal(game.deal_id or "", now)
    context = {"game": game, "deal": deal} | _origin(game)
    return render(request, "practice/outcome.html", context)


@require_POST
def finish_as_practice(request: HttpRequest, id: str) -> HttpResponse:
    game = own_game(request.user, id)
    return redirect(services.play_from_game(game.player, game, game.seq, timezone.now()))


@require_POST
def play_from_replay(request: HttpRequest, id: str) -> HttpResponse:
    now, seq = timezone.now(), chosen_move(request.POST.get("seq", ""))
    game, _ = watchable_game(id, player_of(request), now)
    return redirect(services.play_from_game(player_for(request), game, seq, now))


@require_POST
def play_from_solution(request: HttpRequest, id: str) -> HttpResponse:
    now, seq = timezone.now(), chosen_move(request.POST.get("seq", ""))
    deal = solved_deal(id, now)
    return redirect(services.play_from_solution(player_for(request), deal, seq, now))


@require_http_methods(["GET", "HEAD", "POST"])
def shared_deal(request: HttpRequest, id: str) -> HttpResponse:
    now = timezone.now()
    deal = open_deal(id, now)
    if request.method == "POST":
        return redirect(services.start_on(player_for(request), deal, now))
    context = {"deal": deal, "rules": VARIANTS[deal.variant]} | _numbering(deal)
    return render(request, "practice/deal.html", context)
