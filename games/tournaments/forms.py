"""The form that opens a tournament. The limits on its terms are checked by the service."""

from datetime import datetime
from typing import Any

from django import forms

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
BREAKS = {10: "10 seconds", 20: "20 seconds", 30: "30 seconds", 60: "1 minute", 300: "5 minutes"}


class TermsForm(forms.Form):
    format = forms.ChoiceField(choices=Tournament.Format.choices, required=False)
    rounds = forms.IntegerField(
        initial=USUAL_ROUNDS,
        widget=forms.Select(choices=[(n, n) for n in range(1, MOST_ROUNDS + 1)]),
    )
    minutes = forms.IntegerField(
        label="Each round",
        required=False,
        widget=forms.Select(choices=[("", "The usual"), *((n, f"{n} min") for n in MINUTES)]),
    )
    name = forms.CharField(max_length=MAX_NAME, required=False)
    starts_at = forms.DateTimeField(
        label="Starts at",
        required=False,
        help_text="In your own time. Leave it empty to start by hand.",
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    break_seconds = forms.IntegerField(
        label="Between rounds",
        required=False,
        initial=USUAL_BREAK_SECONDS,
        widget=forms.Select(choices=BREAKS.items()),
    )
    listed = forms.BooleanField(label="List it, for anyone to join", required=False)

    def __init__(self, visitor: Player | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = as_choices(grouped(favourites_of(visitor)))
        self.fields["variant"] = forms.ChoiceField(label="Game", choices=games)

    def save(self, host: Player, league: League | None, now: datetime) -> Tournament:
        terms = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        rules = VARIANTS[terms.pop("variant")]
        terms.setdefault("minutes", usual_minutes(rules))
        return open_tournament(host, rules, now, league=league, **terms)
