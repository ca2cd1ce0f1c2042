from typing import Annotated, Literal

from django.utils import timezone
from ninja import Field, Router, Schema
from pydantic import BeforeValidator

from games.cards.engine.numbered import LAST_NUMBER
from games.cards.engine.rules import VARIANTS
from games.cards.solver.verdict import Difficulty
from games.deals.services import open_deal
from games.players.credentials import PlayerRequest
from games.practice import services
from games.web.refusals import Refusal
from games.web.schemas import AnyCase, Variant, answers

router = Router(tags=["practice"])


def _as_text(value: object) -> object:
    return str(value).strip() if type(value) in (int, str) else value


Seed = Annotated[
    str, Field(max_length=1000), BeforeValidator(_as_text, json_schema_input_type=str | int)
]
DealId = Annotated[str, Field(pattern="^[A-Za-z0-9]{1,64}$"), BeforeValidator(_as_text)]


class Practice(Schema):
    variant: Variant
    difficulty: Annotated[Difficulty | None, AnyCase] = None
    shuffle: Annotated[Literal["proved", "plain"], AnyCase] = "proved"
    seed: Seed | None = Field(
        None,
        description="Gives the shuffle that `solitaire deal` prints. "
        f"In FreeCell, 1 to {LAST_NUMBER} give the deals known by those numbers.",
    )
    deal: DealId | None = Field(None, description="An open deal's id, as in `/deals/ID`.")


class StartedGame(Schema):
    id: str
    url: str


@router.post("/games", response=answers(StartedGame))
def start_practice(request: PlayerRequest, wanted: Practice) -> StartedGame:
    """Starts a practice game, on a deal that is proved winnable unless `shuffle` is `plain`.

    With `seed` or `deal` its cards are known, so it counts for no best.
    """
    player, rules, now = request.auth, VARIANTS[wanted.variant], timezone.now()
    if sum(each is not None for each in (wanted.difficulty, wanted.seed, wanted.deal)) > 1:
        raise Refusal("Give only one of difficulty, seed and deal.")
    if wanted.seed is not None:
        game = services.start_on_seed(player, rules, wanted.seed, now)
    elif wanted.deal is not None:
        deal = open_deal(wanted.deal, now)
        if deal.variant != rules.id:
            raise Refusal(f"That is a deal of {deal.variant}, not of {rules.id}.")
        game = services.start_on(player, deal, now)
    else:
        plain = wanted.shuffle == "plain"
        game = services.start(player, rules, now, wanted.difficulty or "", plain)
    return StartedGame(id=game.id, url=request.build_absolute_uri(game.get_absolute_url()))
