import orjson
import pytest
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.accounts.export import export_of
from games.cards.engine.moves import parse_move
from games.deals.models import Deal
from games.fairplay.models import Examination, Suspect, TradingPair
from games.fairplay.pairs import list_trading_pairs
from games.fairplay.services import claim_examination, queue_earlier_games, queue_examinations
from games.play.models import Game
from games.players.models import Player
from games.players.services import after_sign_up
from games.races.models import Race
from tests import dailies, make
from tests.fairplay.cases import MISSED, TELLING, examined, raced
from tests.positions import ending
from tests.races import racing

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def queued():
    return list(Examination.objects.order_by("id").values_list("game", flat=True))


def daily_game(player):
    return dailies.win(dailies.start(player))


@pytest.fixture
def operator(client):
    client.force_login(make.player(is_staff=True, is_superuser=True))
    return client


def test_a_ranked_daily_is_queued_once_and_claimed_once():
    first, second = daily_game(make.player()), daily_game(make.player())
    queue_examinations([first])
    assert [claim_examination().game, claim_examination().game] == [first, second]
    assert claim_examination() is None


@pytest.mark.parametrize("terms", [{"ratable": True}, {"kind": Race.Kind.ROUND}, {}])
def test_quick_races_and_rounds_are_queued_won_or_lost_but_private_races_are_not(terms):
    winner, loser = racing.started()
    Race.objects.update(**terms)
    racing.play(loser, 1)
    racing.resign(loser)
    racing.play(winner, 4)
    assert queued() == ([loser.game_id, winner.game_id] if terms else [])


def test_bots_guests_practice_known_cards_and_unfinished_games_are_never_queued():
    daily_game(make.player(is_bot=True))
    daily_game(make.guest())
    player = make.player()
    make.moves(make.game(ending("stewart", "KC"), player), [parse_move("t1>f")])
    known = dailies.start(player)
    Game.objects.filter(id=known.game_id).update(cards_known=True)
    dailies.win(known)
    unfinished = make.moves(dailies.start(make.player()).game, [parse_move("t1>f")])
    for each in player, unfinished.player:
        queue_earlier_games(each)
    assert queued() == []


def test_a_deal_that_was_chosen_by_an_earlier_rule_is_not_queued():
    attempt = dailies.start(make.player())
    Deal.objects.update(proof_version=1)
    dailies.win(attempt)
    assert queued() == []


def test_a_guests_daily_is_queued_when_they_sign_up_or_in(client):
    signs_up, signs_in = make.guest(), make.guest()
    games = [daily_game(signs_up).id, daily_game(signs_in).id]
    Player.objects.filter(id=signs_up.id).update(is_guest=False)
    after_sign_up(signs_up)
    dailies.sign_in(client, signs_in, make.player())
    assert queued() == games


def test_an_account_is_listed_once_with_all_its_games_and_nothing_else_happens_to_it():
    player = make.player()
    before = Player.objects.values().get()
    examined(player, TELLING, TELLING)
    examined(player, TELLING, variant="klondike")
    assert not Suspect.objects.exists()
    examined(player, TELLING, MISSED, TELLING)
    suspect = Suspect.objects.get()
    assert (suspect.player, suspect.variant, suspect.examinations.count()) == (player, "stewart", 5)
    assert Player.objects.values().get() == before


@pytest.mark.parametrize("change", [{"is_bot": True}, {"is_active": False}])
def test_an_account_that_has_since_become_a_bot_or_closed_is_not_listed(change):
    examined(make.player(**change), *[TELLING] * 3)
    assert not Suspect.objects.exists()


def test_the_operator_sees_the_evidence_and_after_a_dismissal_only_new_games_count(operator):
    player = make.player("Quick Fingers")
    examined(player, *[TELLING] * 3)
    assert "Quick Fingers" in operator.get("/admin/fairplay/suspect/").text
    page = f"/admin/fairplay/suspect/{Suspect.objects.get().id}/change/"
    evidence = operator.get(page).text
    assert evidence.count("20 of 20") == 3
    assert all(f"/replays/{game.id}" in evidence for game in player.games.all())
    for _ in range(2):
        assert "Dismissed." in operator.post(page, follow=True).text
    examined(player, TELLING, TELLING)
    assert Suspect.objects.get().dismissed
    examined(player, TELLING)
    assert Suspect.objects.get(dismissed=False).examinations.count() == 3


def test_staff_without_the_permission_cannot_dismiss(client):
    examined(make.player(), *[TELLING] * 3)
    client.force_login(make.player(is_staff=True))
    answer = client.post(f"/admin/fairplay/suspect/{Suspect.objects.get().id}/change/")
    assert (answer.status_code, Suspect.objects.get().dismissed) == (403, False)


def test_an_account_can_download_its_evidence_and_deletion_erases_it():
    player, rival = make.player(), make.player()
    examined(player, *[TELLING] * 3)
    raced(player, rival, 5)
    list_trading_pairs()
    exported = orjson.loads(export_of(player, timezone.now()))["fair_play"]
    assert [len(each) for each in exported.values()] == [3, 1, 1, 0, 0]
    delete_account(player, timezone.now())
    list_trading_pairs()
    assert [model.objects.count() for model in (Examination, Suspect, TradingPair)] == [0, 0, 0]
