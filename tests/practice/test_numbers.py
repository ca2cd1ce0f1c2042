"""FreeCell by deal number."""

from itertools import islice

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.numbered import LAST_NUMBER, deal_number
from games.cards.engine.rules import FREECELL, STEVE
from games.cards.engine.shuffle import deal
from games.daily.picking import seed_of
from games.deals.models import Deal
from games.deals.services import reusable_deals, take
from games.play.endings import end_games
from games.play.models import Game
from games.players.models import Player
from games.practice import services
from games.practice.numbers import BadNumber, number_after, read_number
from games.races.services import challenges
from tests import make
from tests.reading import words

PAGE = "/practice/freecell/number"


def test_a_number_is_read_as_people_write_it():
    ways = "11982", " #11982\n", "# 11 982", "11,982", "11.982", "11\u202f982", "No. 011982"
    assert {read_number(typed) for typed in [*ways, "11’982", "\N{FULLWIDTH DIGIT ONE}1982"]} == {
        11982
    }
    assert read_number("1,00,000") == 100_000
    assert read_number("2,147,483,647") == LAST_NUMBER


def test_anything_else_is_refused_with_the_range():
    for typed in "", "#", "0", "-1", "1.5", "1,50", "1e3", "one", "2147483648", "9" * 5000, "1\0":
        with pytest.raises(BadNumber, match="from 1 to 2,147,483,647"):
            read_number(typed)


def test_the_numbers_go_round():
    assert [number_after(number) for number in (1, LAST_NUMBER)] == [2, 1]


def test_a_numbered_game_has_its_cards_its_number_and_a_way_to_the_next(client, db):
    table = client.post(PAGE, {"number": "#1"}, follow=True)
    game = Game.objects.get()
    assert " ".join(pile[0] for pile in game.deal.position.tableau) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert game.cards_known
    assert "FreeCell Deal #1 " in words(table)
    end_games([game.id], timezone.now())
    outcome = client.get(f"/games/{game.id}/outcome")
    assert "It may not be winnable" in words(outcome)
    for page in table, outcome:
        assert "Next deal, #2" in words(page)
        assert f'action="{PAGE}"' in page.text
        assert 'name="number" value="2"' in page.text


def test_the_deal_that_cannot_be_won_says_so_from_the_start(client, db):
    assert "#11982: no win" in words(client.post(PAGE, {"number": "11,982"}, follow=True))
    game = Game.objects.get()
    end_games([game.id], timezone.now())
    for path in f"/games/{game.id}/outcome", f"/deals/{game.deal_id}":
        assert "It cannot be won" in words(client.get(path))


def test_a_mistake_keeps_what_was_typed_and_stores_nothing(client, db):
    assert client.get(PAGE).status_code == 200
    page = client.post(PAGE, {"number": "<12x>"})
    assert page.status_code == 400
    assert 'value="&lt;12x&gt;"' in page.text
    assert "from 1 to 2,147,483,647" in page.text
    assert client.post("/practice/steve/number", {"number": "1"}).status_code == 404
    assert Player.objects.count() == Deal.objects.count() == 0


def test_of_a_players_seed_only_a_deals_number_is_stored(db):
    def stored(rules, seed):
        game = services.start_on_seed(make.player(), rules, seed, timezone.now())
        found = Deal.objects.get(id=game.deal_id)
        assert found.position == deal(rules, seed)
        return found.seed, found.number

    assert stored(FREECELL, "0617") == ("617", 617)
    assert stored(FREECELL, "my birthday") == stored(STEVE, "617") == ("", None)


def test_a_race_against_a_numbered_game_is_unrated_and_its_cards_are_known(db):
    now = timezone.now()
    game = services.start_on_seed(make.player(), FREECELL, "1", now)
    make.moves(game, [parse_move("t1>c")])
    end_games([game.id], now)
    seat = challenges.accept(challenges.issue(game.player, game.id, now), make.player(), now)
    assert Game.objects.get(id=seat.game_id).cards_known
    assert not seat.race.rated


def test_no_ranked_deal_is_a_numbered_one(db):
    """The pool and the dailies try `shuffles`, and races and tournaments take from the pool."""
    from games.cards.solver.prove import shuffles  # Numba is slow to import.

    now = timezone.now()
    for seed in "1", "", "0", seed_of(FREECELL, now.date()):
        for candidate, position in islice(shuffles(FREECELL, seed), 3):
            assert deal_number(candidate) is None
            assert position == deal(FREECELL, candidate)
    services.start_on_seed(make.player(), FREECELL, "1", now)
    assert take(FREECELL) is None
    assert not reusable_deals(FREECELL, "", now)
