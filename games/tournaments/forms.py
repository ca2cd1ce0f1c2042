"""The form that opens a tournament. The limits on its terms are checked by the service."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.cards.engine.rules import VARIANTS
from games.leaderboards.leagues.models import League
from games.play.favourites import favourites_of
from games.players.models import Player
from games.races.minutes import usual_minutes
from games.tournaments.models import MAX_NAME, MOST_ROUNDS, USUAL_BREAK_SECONDS, Tournament
from games.tournaments.services.hosting import open_tournament
from games.web.families import as_choices, grouped

USUAL_ROUNDS = 3
MINUTES = 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 60
BREAKS = 10, 20, 30, 60, 300


def _worded(seconds: int) -> str:
    if not (count := seconds // 60):
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    return ngettext("%(count)s minute", "%(count)s minutes", count) % {"count": count}


_length = lazy(_worded, str)


class TermsForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"), choices=Tournament.Format.choices, required=False)
    rounds = forms.IntegerField(
        label=_("Rounds"),
        initial=USUAL_ROUNDS,
        widget=forms.Select(choices=[(n, n) for n in range(1, MOST_ROUNDS + 1)]),
    )
    minutes = forms.IntegerField(
        label=_("Each round"),
        required=False,
        widget=forms.Select(
            choices=[("", _("The usual")), *((n, _length(60 * n)) for n in MINUTES)]
        ),
    )
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False)
    starts_at = forms.DateTimeField(
        label=_("Starts at"),
        required=False,
        help_text=_("In your own time. Leave it empty to start by hand."),
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    break_seconds = forms.IntegerField(
        label=_("Between rounds"),
        required=False,
        initial=USUAL_BREAK_SECONDS,
        widget=forms.Select(choices=[(n, _length(n)) for n in BREAKS]),
    )
    listed = forms.BooleanField(label=_("List it, for anyone to join"), required=False)

    def __init__(self, visitor: Player | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = as_choices(grouped(favourites_of(visitor)))
        self.fields["variant"] = forms.ChoiceField(label=_("Game"), choices=games)

    def save(self, host: Player, league: League | None, now: datetime) -> Tournament:
        terms = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        rules = VARIANTS[terms.pop("variant")]
        terms.setdefault("minutes", usual_minutes(rules))
        return open_tournament(host, rules, now, league=league, **terms)
