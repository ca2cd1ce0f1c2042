from django.conf import settings
from ninja import NinjaAPI, Swagger

from games.coach.api import router as coach
from games.leaderboards.api import router as leaderboards
from games.leaderboards.leagues.api import router as leagues
from games.play.replays.api import router as replays
from games.players.api import router as players
from games.players.credentials import TokenOrCookie
from games.players.table_settings.api import router as table_settings
from games.progress.api import router as progress
from games.web.schemas import answer_refusals

ABOUT = """
A program starts a game with one of these routes, and plays it on a websocket.

1. `POST /api/v1/guests` gives a `token`. Send it as `Authorization: Bearer TOKEN`.
2. `POST /api/v1/games` with `{"variant": "steve"}` gives a game's `id`.
3. Open `/ws/v1/games/{id}` with the same header. It sends a `state` with the cards.
4. Send `{"type": "move", "seq": 1, "move": "deal"}`, and get an `ack` or a `reject`.

The notation and every message are in `docs/api.md`, with the site's source.
"""

api = NinjaAPI(
    title="Solitaire",
    version="1",
    description=ABOUT,
    auth=TokenOrCookie(),
    docs=Swagger({"validatorUrl": None}),  # Or it would send the schema's address elsewhere.
)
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
