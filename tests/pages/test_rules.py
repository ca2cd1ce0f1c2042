import pytest
from django.utils.html import escape

from games.cards.engine.rules import VARIANTS
from games.lessons.facts import aim, facts, family, score_rule
from games.pages.advice import ADVICE

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_rules_page_teaches_its_game_and_offers_every_way_to_play_it(client, rules):
    page = client.get(f"/rules/{rules.id}").text
    advice = ADVICE[rules.id]
    words = [*facts(rules).values(), advice.winnable, advice.evidence, *advice.tips[0]]
    words += [aim(rules), score_rule(rules)]
    assert [each for each in words if escape(each) not in page] == []
    assert ("How many cards can move together" in page) == (rules.id == "freecell")
    assert "Peeking at a card and undoing is allowed" in page
    assert f'aria-label="A fresh deal of {rules.name}"' in page
    assert all(f'href="/rules/{other.id}"' in page for other in family(rules))
    assert f'href="/learn/{rules.id}"' in page
    assert all(f'data-start="{mode}:{rules.id}"' in page for mode in ("daily", "race", "practice"))


def test_every_game_is_on_one_page(client):
    page = client.get("/rules").text
    assert [id for id in VARIANTS if f'href="/rules/{id}"' not in page] == []


def test_a_game_is_found_in_any_letter_case(client):
    assert "<h1>Classic Stewart</h1>" in client.get("/rules/Stewart-Classic%20").text


def test_an_unknown_game_is_a_404_that_names_it_as_text(client):
    response = client.get("/rules/<b>spider")
    assert response.status_code == 404
    assert "no game called &#x27;&lt;b&gt;spider" in response.text
