"""The API and the socket, on a real server."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.rules import STEVE
from games.cards.engine.shuffle import deal
from games.live.models import Presence
from games.players.credentials import issue_token
from games.tournaments.models import Entry, Tournament
from tests import make
from tests.bots import Bot, Line
from tests.play.test_secrecy import CARD, showing
from tests.races import racing
from tests.servers import eventually
from tests.tournaments.playing import opened, people, wait_for_cards

TERMS = {"variant": "stewart", "rounds": 2, "minutes": 5}


@pytest.fixture
def api(client, db):
    headers = {"Authorization": f"Bearer {issue_token(make.guest())}"}
    return lambda path="", **body: client.post(
        f"/api/v1/tournaments{path}", body, "application/json", headers=headers
    )


def anonymous(site, path):
    return Line(site.url.replace("http", "ws", 1) + path)


def test_a_guest_opens_one_and_has_not_joined(api, client):
    made = api(**TERMS, format=" Knockout", name="  Friday   night ").json()
    assert made["url"].endswith(f"/tournaments/{made['id']}")
    shown = client.get(f"/api/v1/tournaments/{made['id']}").json()
    assert (shown["status"], shown["round"], shown["players"]) == ("waiting", 0, [])
    assert (shown["name"], shown["format"]) == ("Friday night", "knockout")
    for _ in range(2):
        assert len(api("/join", code=made["code"].lower()).json()["players"]) == 1
    assert client.get("/api/v1/tournaments").json() == {"tournaments": []}


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 21}, "rounds"),
        ({"minutes": 61}, "minutes"),
        ({"break_seconds": -1}, "break_seconds"),
        ({"variant": "chess"}, "variant"),
        ({"format": "swiss"}, "format"),
        ({"format": "knockout", "rounds": 1}, "two rounds or more"),
        ({"starts_at": "Friday"}, "starts_at"),
        ({"starts_at": "2020-01-01T10:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59-12:00"}, "a year ahead"),
        ({"name": "x" * 41}, "40 characters"),
        ({"name": "a\0b"}, "control"),
        ({"league": "nothing"}, "no such league"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(api, terms, cause):
    answer = api(**TERMS | terms)
    assert 400 <= answer.status_code < 500
    assert cause in answer.json()["detail"]
    assert not Tournament.objects.exists()


def test_players_come_a_hundred_to_a_page_with_bare_names(client, db):
    tournament = opened(make.player(is_guest=True, chosen_name="Ann"))
    others = [Entry(tournament=tournament, player=make.player(), points=n) for n in range(1, 101)]
    Entry.objects.bulk_create(others)
    pages = [client.get(f"/api/v1/tournaments/{tournament.id}?page={n}").json() for n in (1, 2, 3)]
    assert [row["points"] for row in pages[0]["players"]] == list(range(100, 0, -1))
    [last] = pages[1]["players"]
    assert (last["name"], last["guest"], last["rank"]) == ("Ann", True, 101)
    assert (pages[2]["pages"], pages[2]["players"]) == (2, [])


def test_programs_play_a_tournament_by_the_public_interface(bot):
    racing.stock(2)
    host, (ann, bob, cy) = bot(), map(bot, people())
    path = "/tournaments/" + host.post("/tournaments", **TERMS, break_seconds=0).json()["id"]
    with ExitStack() as stack:

        def attend(who):
            return stack.enter_context(who.socket(f"/ws/v1{path}"))

        def race(*orders):
            tables = [stack.enter_context(who.join(dealt["game"])) for who, dealt in orders]
            wait_for_cards(*tables)
            tables[1].play(racing.SOLUTION[:1])
            tables[0].play(racing.SOLUTION)
            return [table.next("result") for table in tables]

        lines = {ann: attend(ann)}  # Before joining, which will do as well.
        assert lines[ann].next()["status"] == "waiting"
        for who in ann, bob, cy:
            who.post(f"{path}/join").raise_for_status()
        lines[ann].next("tournament", count=3)
        lines[bob] = attend(bob)
        attend(cy).close()
        eventually(lambda: Presence.objects.count() == 2)
        assert ann.post(f"{path}/start").status_code == 403
        begun = host.post(f"{path}/start").json()
        assert (begun["status"], begun["round"]) == ("playing", 1)

        first = [(who, lines[who].next("round", round=1)) for who in (ann, bob)]
        assert attend(ann).next("round") == first[0][1]
        lines[cy] = attend(cy)
        bob.post(f"{path}/join").raise_for_status()
        assert [row["name"] for row in race(*first)[0]["players"]] == ["Ann", "Bob"]

        second = [(who, lines[who].next("round", round=2)) for who in (cy, ann, bob)]
        with bob.join(second.pop()[1]["game"]) as table:
            table.send("resign")
            table.next("state", status="ended")
        race(*second)
        assert lines[bob].next("tournament", status="finished")["you"]["points"] == 1
        assert [frame["round"] for frame in lines[cy].frames if frame["type"] == "round"] == [2]
    final = [(row["rank"], row["name"], row["points"]) for row in host.get(path).json()["players"]]
    assert final == [(1, "Ann", 4), (2, "Cy", 3), (3, "Bob", 1)]


def test_the_socket_is_for_anyone_but_a_wrong_token_and_tells_of_a_deletion(site):
    path = f"/ws/v1/tournaments/{opened().id}"
    for connect in lambda: Bot(site.url, "wrong").socket(path), lambda: anonymous(site, path + "x"):
        with pytest.raises(InvalidStatus):
            connect()
    with anonymous(site, path) as line:
        assert line.next("tournament")["you"] is None
        line.send("ping")
        line.next("pong")
        assert not Presence.objects.exists()
        Tournament.objects.all().delete()
        assert line.next("tournament")["gone"]


def test_no_frame_holds_a_card_of_a_round_in_play_but_a_racers_own(site, bot):
    def turning_a_card(start):
        for move in legal_moves(start):
            (history := History(start)).play(move)
            if showing(history.position) - showing(start):
                return move
        raise AssertionError("Every deal of Steve has a stock.")

    start = deal(STEVE, "secret")
    stored = make.deal_of(start, "t9>t9x9", in_pool=True, seed="a-secret-seed")
    host, (ann, bob, late) = bot(), map(bot, people())
    path = "/tournaments/" + host.post("/tournaments", **TERMS | {"variant": "steve"}).json()["id"]
    with ExitStack() as stack:
        watching = [stack.enter_context(who.socket(f"/ws/v1{path}")) for who in (ann, bob, host)]
        watching.append(stack.enter_context(anonymous(site, f"/ws/v1{path}")))
        for who in ann, bob:
            who.post(f"{path}/join")
        race = "/races/" + host.post(f"{path}/start").json()["race"]
        track = stack.enter_context(host.socket(f"/ws/v1{race}"))
        games = [line.next("round")["game"] for line in watching[:2]]
        leader, rival = map(stack.enter_context, (ann.join(games[0]), bob.join(games[1])))
        wait_for_cards(leader, rival)
        [ack] = leader.play([turning_a_card(start)])
        leader.send("resign")
        rival.next("rival", name="Ann", status="ended")
        eventually(lambda: "ended" in json.dumps(track.next()))
        answers = [late.post(f"{path}/join"), ann.get(path), ann.get(race)]
        answers += [who.get(f"/games/{game}/replay") for who in (bob, host) for game in games]
        for line in watching:
            line.next("tournament", count=3)
        with pytest.raises(InvalidStatus):
            host.join(games[0])

    assert set(CARD.findall(json.dumps(ack))) - showing(start)
    assert set(CARD.findall(json.dumps(rival.frames))) == showing(start)
    public = json.dumps([[line.frames for line in (*watching, track)], [a.json() for a in answers]])
    assert CARD.findall(public) == []
    for secret in stored.id, stored.seed, stored.solution:
        assert secret not in public + json.dumps(rival.frames + leader.frames)
