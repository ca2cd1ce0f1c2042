from ninja import Router

from games.players.credentials import PlayerRequest
from games.players.table_settings import services
from games.players.table_settings.choices import Choices
from games.web.schemas import answers

router = Router(tags=["players"])


@router.get("/me/settings", response=answers(Choices), exclude_none=True)
def own_settings(request: PlayerRequest) -> dict[str, object]:
    """The table's settings that the caller has chosen."""
    return services.settings_of(request.auth)


@router.patch("/me/settings", response=answers(Choices), exclude_none=True)
def change_settings(request: PlayerRequest, choices: Choices) -> dict[str, object]:
    """For accounts: changes the settings that are given, and answers with all that are chosen."""
    services.change(request.auth, choices)
    return services.settings_of(request.auth)
