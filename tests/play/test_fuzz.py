"""Seeded fuzzing of the move parser and the socket."""

import json
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.cards.engine.history import History
from games.cards.engine.legality import IllegalMove, legal_moves
from games.cards.engine.moves import MalformedMove, parse_move
from games.cards.engine.rules import KLONDIKE_3, STEVE
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play
from games.cards.engine.visibility import view
from games.play.services import log_of
from tests import make

POSITION = deal(KLONDIKE_3, "fuzz")
ODD = [None, True, -1, 0, 1.5, 2**63, 10**400, "", "1", "\0", "\ud800", "é" * 50, [], {}, [[1]]]


@settings(max_examples=1000)
@given(st.text() | st.text("twfx>0129 ", max_size=9) | st.from_regex(r"[tfw]\d?>[tf]\d?(x\d)?"))
def test_any_text_is_a_legal_move_or_is_refused_as_malformed_or_illegal(text):
    with suppress(MalformedMove):
        move = parse_move(text)
        assert parse_move(str(move)) == move
        try:
            play(POSITION, move)
        except IllegalMove:
            assert move not in legal_moves(POSITION)
        else:
            assert move in legal_moves(POSITION)


def mangled(chance, history):
    move = str(chance.choice([*legal_moves(history.position), "undo", "t1>t2x3", "f9>t1"]))
    message = {"type": "move", "seq": history.seq + chance.choice([1, 1, 1, 0, 2]), "move": move}
    if chance.random() < 0.4:
        message[chance.choice([*message, "ready"])] = chance.choice(ODD)
    text = json.dumps(message)
    cut = chance.randrange(len(text))
    spoilt = [
        text[:cut] + "}",
        text[:cut] + chance.choice('"\\x9{') + text[cut + 1 :],
        text.encode(),
    ]
    return chance.choice([text] * 6 + spoilt)


def test_a_fuzzed_socket_stores_exactly_what_it_acknowledges(local_bot):
    start, chance = deal(STEVE, "fuzz"), Random(2026)
    game, history, reasons = make.game(start), History(start), set()
    with local_bot(game.player).join(game.id) as line:
        for _ in range(600):
            line.socket.send(frame := mangled(chance, history))
            answer = line.next()
            if answer["type"] == "reject":
                reasons.add(answer["reason"])
                line.send("sync")
                state = line.next()
                assert (state["seq"], state["view"]) == (history.seq, view(history.position))
            elif answer["seq"] > history.seq:
                history.play(parse_move(json.loads(frame)["move"]))
    game.refresh_from_db()
    assert reasons == {"malformed", "illegal", "stale"}
    assert history.seq > 50
    assert [move for move, _ in log_of(game)] == [*map(history.move_at, range(1, history.seq + 1))]
