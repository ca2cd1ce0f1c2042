from django.template import Context, Library

from games.friends.services import challenges, following
from games.players.models import Player

register = Library()
register.simple_tag(following.is_followed, name="is_followed")
register.simple_tag(challenges.recorded_for, name="recorded_for")


@register.simple_tag(takes_context=True)
def follows(context: Context, other: Player) -> bool:
    """One query for a page, however many players it lists."""
    request = context["request"]
    if not isinstance(request.user, Player):
        return False
    if not hasattr(request, "followed_ids"):
        request.followed_ids = following.followed_ids(request.user)
    return other.id in request.followed_ids
