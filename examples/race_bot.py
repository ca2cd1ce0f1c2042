"""A bot that joins a race and plays it.

    pip install httpx websockets
    python examples/race_bot.py http://127.0.0.1:8000/races/RACE_ID

It knows no rules. It tries each pile's last card on the foundations, then on the card one higher
in its suit, then the stock, and lets the server say no. That works in every game, weakly.
"""

import json
import sys
import time

import httpx
from websockets.sync.client import connect

RANKS = "A23456789TJQK"
PAUSE = 1  # Seconds between moves.
MOST_DEALS = 60  # A waste can be turned over for ever.


def ideas(view):
    piles = {f"t{n}": pile for n, pile in enumerate(view["tableau"], 1) if pile}
    sources = piles | ({"w": view["waste"]} if view["waste"] else {})
    yield from (f"{source}>f" for source in sources)
    for source, cards in sources.items():
        rank, suit = cards[-1]
        home = RANKS[RANKS.index(rank) + 1 :][:1] + suit
        if cards[-2:-1] != [home]:
            yield from (f"{source}>{to}" for to, pile in piles.items() if pile[-1] == home)


def main(link):
    site, _, race = link.strip().rpartition("/races/")
    guest = httpx.post(f"{site}/api/v1/guests").raise_for_status().json()
    headers = {"Authorization": f"Bearer {guest['token']}"}
    seat = httpx.post(f"{site}/api/v1/races/{race}/join", headers=headers).json()
    if "game" not in seat:
        sys.exit(seat["detail"])

    url = f"{site.replace('http', 'ws', 1)}/ws/v1/games/{seat['game']}"
    with connect(url, additional_headers=headers) as socket:

        def send(type, **fields):
            socket.send(json.dumps({"type": type, **fields}))

        send("ready", ready=True)
        seq, deals, untried = 0, 0, []
        for message in map(json.loads, socket):
            kind, playing = message["type"], message.get("status") in ("playing", "stuck")
            if kind == "result":
                for player in message["players"]:
                    print(player["rank"], player["name"], player["score"])
                return
            if kind == "race" and message["aborted"]:
                sys.exit(f"The race was aborted: {message['aborted']}")
            if kind == "ack" and playing:
                time.sleep(PAUSE)
                send("sync")  # Saves working out the next position.
            if kind == "state" and playing:
                seq, untried = message["seq"], list(ideas(message["view"]))
                untried += ["deal"] * (deals < MOST_DEALS)
            elif kind != "reject" or message["reason"] == "not_playing":
                continue
            if untried:
                move = untried.pop(0)
                deals += move == "deal"
                send("move", seq=seq + 1, move=move)
            else:
                send("resign")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
