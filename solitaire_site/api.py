from django.conf import settings
from ninja import NinjaAPI

from games.coach.api import router as coach
from games.leaderboards.api import router as leaderboards
from games.leaderboards.leagues.api import router as leagues
from games.pages.api_reference import Reference
from games.play.replays.api import router as replays
from games.players.api import router as players
from games.players.credentials import TokenOrCookie
from games.players.table_settings.api import router as table_settings
from games.progress.api import router as progress
from games.web.schemas import answer_refusals

api = NinjaAPI(title="Solitaire", version="1", auth=TokenOrCookie(), docs=Reference())
answer_refusals(api)
api.add_router("", players)
api.add_router("", table_settings)
for app in settings.MODES:
    api.add_router("", f"{app}.api.router")
api.add_router("", leaderboards)
api.add_router("", leagues)
api.add_router("", progress)
api.add_router("", replays)
api.add_router("", coach)
