"""A tournament for other programs: its results for a spreadsheet, and its time for a calendar."""

import csv
import re
from codecs import BOM_UTF8
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from icalendar import Alarm, Calendar, Event

from games.tournaments.listings import scored_rounds
from games.tournaments.models import Tournament
from games.tournaments.standings import Standings, find
from games.tournaments.views.results import result_rows
from games.web.links import link_to
from games.web.refusals import NotFound

REMINDER = timedelta(minutes=5)
# A spreadsheet may take any sign or space for the separator, and begin a cell after it.
_FORMULA = re.compile(r"(?<![^\W_])[=+\-@]")


def _download(tournament: Tournament, extension: str, content_type: str) -> HttpResponse:
    name = f"{slugify(tournament.title) or 'tournament'}.{extension}"
    response = HttpResponse(content_type=f"{content_type}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _as_text(name: str) -> str:
    """So that no spreadsheet runs a name as a formula."""
    return _FORMULA.sub(r"'\g<0>", name)


@require_safe
def results(request: HttpRequest, id: str) -> HttpResponse:
    """As they stand. A round that a player did not race is left empty."""
    tournament = find(id)
    standings, rounds = Standings(tournament), scored_rounds(tournament)
    response = _download(tournament, "csv", "text/csv")
    response.write(BOM_UTF8)  # Without it, Excel misreads any name that is not ASCII.
    sheet = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    headings = (f"Round {each.number}" for each in rounds)
    sheet.writerow(["Rank", "Name", "Kind", "Points", "Rounds won", "Trophy", *headings])
    for row in result_rows(standings, rounds, 0, len(standings.entries)):
        kind = "computer" if row["computer"] else row["label"] or "player"
        figures = row["points"], row["wins"], row["trophy"], *row["by_round"]
        sheet.writerow([row["rank"], _as_text(row["name"]), kind, *figures])
    return response


@require_safe
def calendar(request: HttpRequest, id: str) -> HttpResponse:
    tournament = find(id)
    if not tournament.starts_at:
        raise NotFound(_("This tournament has no set time: its host starts it."))
    link = link_to(request, tournament.get_absolute_url())
    alarm = Alarm(action="DISPLAY", description=tournament.title)
    alarm.add("trigger", -REMINDER)
    event = Event()
    event.add("uid", f"tournament-{tournament.id}")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at)
    event.add("dtend", tournament.starts_at + tournament.longest)
    event.add("summary", tournament.title)
    # One of the site's own is gone after its time, if nobody came.
    later = link_to(request, reverse("tournaments:index"))
    lines = _("Join before it starts: %(link)s"), _("Other tournaments: %(later)s")
    event.add("description", "\n".join(lines) % {"link": link, "later": later})
    event.add("url", link)
    event.add_component(alarm)
    whole = Calendar(prodid="-//Solitaire//Tournaments//EN", version="2.0")
    whole.add_component(event)
    response = _download(tournament, "ics", "text/calendar")
    response.write(whole.to_ical())
    return response
