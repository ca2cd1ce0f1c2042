from django.template import Context, Library

from games.cards.engine.rules import VARIANTS, Rules
from games.play.models import Game
from games.races.events import queue_lengths
from games.races.models import Race
from games.races.services.computers import LEVEL_NAMES, suggested_level

register = Library()


@register.inclusion_tag("races/levels.html")
def level_options(player: object = None, rules: Rules | None = None) -> dict[str, object]:
    """For a `select`. Given a game, the level that is suggested at it is marked and chosen."""
    return {"levels": LEVEL_NAMES, "suggested": rules and suggested_level(player, rules)}


@register.simple_tag(takes_context=True)
def waiting_at(context: Context, rules: Rules) -> int:
    """How many others wait to race at this game. One query for a page."""
    request = context["request"]
    if not hasattr(request, "queue_lengths"):
        request.queue_lengths = queue_lengths(but=request.user.pk)
    return int(request.queue_lengths.get(rules.id, 0))


@register.simple_tag
def open_to_rematch(game: Game) -> str | None:
    """The id of this game's race, unless no rematch of it can be offered any more."""
    races = Race.objects.filter(seats__game=game, kind__in=Race.WITH_REMATCH)
    return races.exclude(rematches__starts_at__isnull=False).values_list("id", flat=True).first()


@register.simple_tag(takes_context=True)
def searched_game(context: Context) -> Rules | None:
    """What the visitor is in the queue for, if this is a page that they could leave for a match."""
    request, game, race = context.get("request"), context.get("game"), context.get("race")
    rules = VARIANTS.get(request.COOKIES.get("searching", "")) if request else None
    if not request or not rules or not request.user.is_authenticated or context.get("is_queue"):
        return None
    is_free = not isinstance(game, Game) or game.ended_at or game.kind == "practice"
    return rules if is_free or (race and race.kind in Race.ALONE) else None
