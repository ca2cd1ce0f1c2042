"""A bot that joins a race of any game and plays it.

    pip install httpx websockets
    python examples/race_bot.py http://127.0.0.1:8000/races/RACE_ID

It plays as a guest, or as the account whose token is in the variable TOKEN. It searches the cards
that it can see for a tidier table, and plays its way there. When there is none it deals, and when
it cannot deal it resigns. It never undoes.
"""

import heapq
import json
import os
import sys
import time
from functools import cache

import httpx
from websockets.sync.client import connect

PAUSE = 1  # Seconds between moves.
TABLES = 3000  # How many it looks at for one plan. More is stronger.
RANK = {rank: number for number, rank in enumerate("A23456789TJQK", 1)}
SUITS = {  # The suits on which a suit may lie.
    "any": dict.fromkeys("CDHS", "CDHS"),
    "same": {suit: suit for suit in "CDHS"},
    "colour": {"C": "DH", "D": "CS", "H": "CS", "S": "DH"},
    "never": dict.fromkeys("CDHS", ""),
}
RULES = {  # How cards build, how they move as a run, and what an empty pile takes.
    "steve": ("any", "same", "anything"),
    **dict.fromkeys(["stewart", "stewart-buried"], ("same", "never", "nothing")),
    "stewart-classic": ("colour", "never", "anything"),
    "martha": ("colour", "colour", "one card"),
    **dict.fromkeys(["carlton", "old-carlton"], ("colour", "colour", "anything")),
    **dict.fromkeys(["eternal-triangle", "klondike", "klondike-3"], ("colour", "colour", "king")),
}


@cache
def fits(card, under, how):
    seen = "??" not in (card, under)
    return seen and RANK[under[0]] == RANK[card[0]] + 1 and under[1] in SUITS[how][card[1]]


def moves(piles, ups, build, run, space):
    """Each move, with the piles and foundations after it. Pile 0 is the waste."""
    for source, pile in enumerate(piles):
        name = f"t{source}" if source else "w"
        for count in range(1, len(pile) + 1):
            card = pile[-count]
            if card == "??" or (count > 1 and not (source and fits(pile[1 - count], card, run))):
                break
            left = (*piles[:source], pile[:-count], *piles[source + 1 :])
            if count == 1 and card in ups:  # `ups` has the card that each foundation needs next.
                slot, following = ups.index(card), "A23456789TJQK-"[RANK[card[0]]] + card[1]
                yield f"{name}>f", left, (*ups[:slot], following, *ups[slot + 1 :])
            fills = {"anything": True, "one card": count == 1, "king": card[0] == "K"}.get(space)
            for target, other in enumerate(piles[1:], 1):
                if fits(card, other[-1], build) if other else fills:
                    after = (*left[:target], other + pile[-count:], *left[target + 1 :])
                    yield f"{name}>t{target}" + f"x{count}" * (count > 1), after, ups


@cache
def untidiness(pile, build, run, space):
    cost = 10 * len(pile) + 12 * (bool(pile) and space == "anything")
    cost -= 15 * (pile[-1:] == ("??",))  # It is about to be turned up.
    for height, card in enumerate(pile[1:], 1):
        under = pile[height - 1]
        cost += 0 if fits(card, under, run) else 3 if fits(card, under, build) else 9
        lower = [low for low in pile[:height] if RANK.get(low[0], 13) < RANK.get(card[0], 0)]
        cost += 100 * any(low[1] == card[1] for low in lower) if build == "same" else 8 * any(lower)
    return cost


def plan(view):
    """The moves to the tidiest table that a best-first search finds. None, if this is it."""
    rules = RULES[view["variant"]]
    piles = tuple(map(tuple, [view["waste"][-1:], *view["tableau"]]))
    ups = tuple(
        "A23456789TJQK-"[RANK[top[0]] if top else 0] + "CDHS"[slot % 4]
        for slot, top in enumerate(view["foundations"])
    )

    def cost(piles):
        return 30 * len(piles[0]) + sum(untidiness(pile, *rules) for pile in piles[1:])

    best = (cost(piles), 0, [], piles, ups)
    queue, seen = [best], {frozenset(piles[1:])}
    while queue and len(seen) < TABLES:
        _, length, line, piles, ups = table = heapq.heappop(queue)
        best = min(best, table)
        for move, after, next_ups in moves(piles, ups, *rules):
            if (key := frozenset(after[1:]) | {next_ups}) not in seen:
                seen.add(key)
                heapq.heappush(queue, (cost(after), length + 1, [*line, move], after, next_ups))
    return best[2]


def choose(view, played):
    """The next moves. There are none once the waste has gone round with nothing to play."""
    cards = len(view["stock"]) + len(view["waste"])
    can_deal = cards and played[-cards - 1 :] != ["deal"] * (cards + 1)
    return plan(view) or (["deal"] if can_deal else [])


def play(socket):
    def send(type, **fields):
        socket.send(json.dumps({"type": type, **fields}))

    send("ready", ready=True)
    seq, played, line = 0, [], []
    for message in map(json.loads, socket):
        kind = message["type"]
        if kind == "result":
            return message["players"]
        if kind == "race" and message["aborted"]:
            sys.exit(f"The race was aborted: {message['aborted']}")
        if kind == "reject":
            send("sync")
        if kind not in ("state", "ack") or message["status"] not in ("playing", "stuck"):
            continue
        if kind == "ack" and message["seq"] <= seq:
            continue  # A move that was sent twice is acknowledged twice.
        seq = message["seq"]
        if "view" in message:  # A state, or a move that turned a card up.
            line = choose(message["view"], played)
        if line:
            time.sleep(PAUSE)
            played.append(line.pop(0))
            send("move", seq=seq + 1, move=played[-1])
        else:
            send("resign" if "view" in message else "sync")


def main(link):
    site, _, race = link.strip().rpartition("/races/")
    token = os.environ.get("TOKEN") or httpx.post(f"{site}/api/v1/guests").json()["token"]
    headers = {"Authorization": f"Bearer {token}"}
    seat = httpx.post(f"{site}/api/v1/races/{race}/join", headers=headers).json()
    if "game" not in seat:
        sys.exit(seat["detail"])
    url = f"{site.replace('http', 'ws', 1)}/ws/v1/games/{seat['game']}"
    with connect(url, additional_headers=headers) as socket:
        for player in play(socket):
            print(player["rank"], player["name"], player["score"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
