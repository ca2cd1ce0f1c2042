"""No frame, page or API answer tells a player anything of the cards they have not turned up."""

import json
import re
from random import Random

import pytest
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.cards.engine.cards import FACE_UP, is_face_up
from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import UNDO
from games.cards.engine.notation import all_cards
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view
from tests import make
from tests.positions import CLEARING

CARD = re.compile(r"(?<![\w-])-?([A2-9TJQK][CDHS])(?![\w-])")


def showing(position):
    """The names of the cards that lie face up, worked out without `visibility`."""
    if position.rules.id in CLEARING:
        top = position.stock[:1] if position.rules.pairs else ()
        return {*filter(is_face_up, position.layout), *top, *position.waste, *position.gone}
    tableau = tuple(tuple(filter(is_face_up, pile)) for pile in position.tableau)
    return set(all_cards(position._replace(tableau=tableau, stock=())))


def wander(history, chance, moves):
    for _ in range(moves):
        choices = [*legal_moves(history.position), *[UNDO] * bool(history.standing)]
        if not choices:
            return
        history.play(move := chance.choice(choices))
        yield move


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=10)
@given(seed=st.integers())
def test_a_view_is_the_same_whatever_the_hidden_cards_are(variant, seed):
    history = History(deal(VARIANTS[variant], str(seed)))
    list(wander(history, Random(seed), 30))
    position = history.position

    def masked(cards):
        return tuple(card if not card or card == FACE_UP[card] else "-AS" for card in cards)

    top = position.stock[: variant == "pyramid"]
    swapped = position._replace(stock=top + ("AS",) * (len(position.stock) - len(top)))
    if variant in CLEARING:
        swapped = swapped._replace(layout=masked(position.layout))
    else:
        swapped = swapped._replace(tableau=tuple(map(masked, position.tableau)))
    assert view(swapped) == view(position)


@pytest.mark.parametrize("variant", ["steve", "stewart", "old-carlton", "klondike-3", *CLEARING])
@settings(max_examples=3, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers())
def test_no_frame_or_page_names_a_card_not_yet_turned_up(bot, variant, seed):
    start, chance = deal(VARIANTS[variant], str(seed)), Random(seed)
    stored = make.deal_of(start, in_pool=True, seed="a-secret-seed", solution="t9>t9x9")
    player = make.player()
    history, seen, client = History(start), showing(start), Client()
    client.force_login(player)

    def check(text):
        assert set(CARD.findall(text)) <= seen
        assert stored.seed not in text
        assert stored.solution not in text

    started = bot(player).post("/games", variant=variant)
    check(started.text)
    with bot(player).join(started.json()["id"]) as line:
        assert CARD.findall(json.dumps(line.state))
        for move in wander(history, chance, 25):
            line.move(history.seq, f"t{chance.randint(1, 7)}>t1x40")
            line.send("sync")
            line.next("state")
            check(json.dumps(line.frames))
            seen |= showing(history.position)
            assert line.move(history.seq, move)["type"] == "ack"
        line.send("resign")
        assert line.next("state")["view"] == view(history.position)
        check(json.dumps(line.frames))
    for url in (started.json()["url"], started.json()["url"] + "/outcome"):
        page = client.get(url)
        assert page.status_code == 200
        check(page.text)
