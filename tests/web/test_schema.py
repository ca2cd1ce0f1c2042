"""Schemathesis, on every route of the OpenAPI schema, against a real server."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from games.play.endings import follow_up
from games.play.models import Game, LoggedMove
from games.players.credentials import issue_token
from solitaire_site.api import api
from tests import dailies, make
from tests.races import racing
from tests.regular import regular


def stored_games():
    """Once each ending has been followed up, which changes a game without a request."""
    follow_up(list(Game.objects.filter(follow_up_due=True).values_list("id", flat=True)))
    return list(Game.objects.order_by("id").values_list()), LoggedMove.objects.count()


@pytest.mark.slow
def test_no_request_causes_a_500_and_a_refused_one_changes_no_game(site):
    player = regular()
    racing.stock(20)
    waiting = racing.room(player, size=3)[0]
    real = {
        "id": [
            *player.games.values_list("id", flat=True),
            *player.seats.values_list("race", flat=True),
            *player.memberships.values_list("league", flat=True),
            make.game(racing.LAST_CARDS, player).id,
            player.challenge_seat.race.challenge_id,
            player.rival_seat.game_id,
            dailies.daily(ago=2).deal_id,
            waiting.race.deal_id,
            player.id,
        ],
        "variant": ["stewart"],
        "date": [str(dailies.day(ago)) for ago in (-1, 0, 2)],
    }
    headers = {"Authorization": f"Bearer {issue_token(player)}"}
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = set()

    @settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(data=st.data())
    def fuzz(cases, data):
        case = data.draw(cases)
        for name in sorted(real.keys() & case.path_parameters):
            drawn = case.path_parameters[name]
            case.path_parameters[name] = data.draw(st.sampled_from(real[name]) | st.just(drawn))
        before = stored_games()
        response = case.call(headers=headers)
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])
        statuses.add(response.status_code)
        if response.status_code >= 400:
            assert stored_games() == before

    for operation in operations:
        fuzz(st.one_of(*map(operation.as_strategy, GenerationMode)))
    assert len(operations) == sum(map(len, api.get_openapi_schema()["paths"].values()))
    assert {200, 404, 422} <= statuses
