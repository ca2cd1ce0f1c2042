"""Reading a form, and answering a race that cannot be had."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from ninja import Schema
from pydantic import ValidationError

from games.cards.engine.rules import HEADLINE
from games.races.models import Race, Seat
from games.web.refusals import Conflict, Forbidden, NotFound, Refusal

S = TypeVar("S", bound=Schema)
View = Callable[..., HttpResponse]


def posted(request: HttpRequest, schema: type[S]) -> S:
    """A field that is left empty takes its default."""
    fields = {name: value.strip() for name, value in request.POST.dict().items()}
    try:
        return schema.model_validate({name: value for name, value in fields.items() if value})
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise Refusal(f"{fault['loc'][-1]}: {cause}") from None


def to_table(seat: Seat) -> HttpResponse:
    return redirect("races:game", seat.game_id)


def offers_a_new_race(view: View) -> View:
    @wraps(view)
    def offering(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            return view(request, **parts)
        except (NotFound, Conflict, Forbidden) as refusal:
            race = Race.objects.filter(id=parts.get("id", "")).first()
            return no_race(request, str(refusal.title), str(refusal), refusal.status, race)

    return offering


def no_race(
    request: HttpRequest, title: str, detail: str, status: int, race: Race | None = None
) -> HttpResponse:
    words = {"title": title, "detail": detail, "headline": HEADLINE, "race": race}
    return render(request, "races/refusal.html", words, status=status)
