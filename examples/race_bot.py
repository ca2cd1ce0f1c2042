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
from itertools import combinations, pairwise
from typing import NamedTuple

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
    **dict.fromkeys(["steve", "spider-1", "spider-2", "spider-4"], ("any", "same", "anything")),
    **dict.fromkeys(["stewart", "stewart-buried"], ("same", "never", "nothing")),
    "stewart-classic": ("colour", "never", "anything"),
    "martha": ("colour", "colour", "one card"),
    **dict.fromkeys(["carlton", "old-carlton", "freecell"], ("colour", "colour", "anything")),
    **dict.fromkeys(["eternal-triangle", "klondike", "klondike-3"], ("colour", "colour", "king")),
}
UNDER = {  # For each place of a layout that can be covered: the first of the two that lie on it.
    "pyramid": [at for at in range(1, 27) if at not in (2, 5, 9, 14, 20)],
    "tripeaks": [3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27)],
}


@cache
def fits(card, under, how):
    seen = "??" not in (card, under)
    return seen and RANK[under[0]] == RANK[card[0]] + 1 and under[1] in SUITS[how][card[1]]


class Table(NamedTuple):
    piles: tuple
    ups: tuple  # The card that each foundation needs next. Spider has none.
    loose: tuple  # The waste's top card, or FreeCell's cells. An empty one is "".


def table_of(view):
    ups = tuple(
        "A23456789TJQK-"[RANK[top[0]] if top else 0] + "CDHS"[slot % 4]
        for slot, top in enumerate([] if is_spider(view) else view["foundations"])
    )
    loose = tuple(card or "" for card in view.get("cells", view["waste"][-1:]))
    return Table(tuple(map(tuple, view["tableau"])), ups, loose)


def is_spider(view):
    return view["variant"].startswith("spider")


def put(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def lifts(table, run, has_cells):
    """Each place that cards can be taken from, those cards, and the table without them."""
    for cell, card in enumerate(table.loose):
        if card:
            left = table._replace(loose=put(table.loose, cell, ""))
            yield f"c{cell + 1}" if has_cells else "w", (card,), left
    for source, pile in enumerate(table.piles):
        for count in range(1, len(pile) + 1):
            if pile[-count] == "??" or (count > 1 and not fits(pile[1 - count], pile[-count], run)):
                break
            left = table._replace(piles=put(table.piles, source, pile[:-count]))
            yield f"t{source + 1}", pile[-count:], left


def moves(table, has_cells, build, run, space):
    """Each move, with the table after it."""
    room = (1 + table.loose.count("")) << table.piles.count(()) if has_cells else 26
    for name, cards, left in lifts(table, run, has_cells):
        card, count = cards[0], len(cards)
        if count == 1 and card in left.ups:
            following = "A23456789TJQK-"[RANK[card[0]]] + card[1]
            yield f"{name}>f", left._replace(ups=put(left.ups, left.ups.index(card), following))
        if count == 1 and has_cells and name[0] == "t" and "" in left.loose:
            yield f"{name}>c", left._replace(loose=put(left.loose, left.loose.index(""), card))
        fills = {"anything": count <= room // 2, "one card": count == 1, "king": card[0] == "K"}
        for target, pile in enumerate(table.piles):
            if count <= room and (fits(card, pile[-1], build) if pile else fills.get(space)):
                built = pile + cards if table.ups else without_whole_run(pile + cards)
                move = f"{name}>t{target + 1}" + f"x{count}" * (count > 1)
                yield move, left._replace(piles=put(left.piles, target, built))


def without_whole_run(pile):
    """In Spider, a run from king to ace leaves by itself."""
    in_run = sum(fits(card, under, "same") for under, card in pairwise(pile[-13:]))
    return pile[:-13] if in_run == 12 else pile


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
    rules, table = RULES[view["variant"]], table_of(view)
    # Spider deals no row while a pile is empty, so there an empty pile is worst of all.
    space_cost = 60 * bool(is_spider(view) and view["stock"])

    def cost(table):
        piles = sum(untidiness(pile, *rules) for pile in table.piles)
        return piles + 30 * sum(map(bool, table.loose)) + space_cost * table.piles.count(())

    def key(table):
        return tuple(sorted(table.piles)), table.ups

    best = (cost(table), 0, [], table)
    queue, seen = [best], {key(table)}
    while queue and len(seen) < TABLES:
        _, length, line, table = entry = heapq.heappop(queue)
        best = min(best, entry)
        for move, after in moves(table, "cells" in view, *rules):
            if (its_key := key(after)) not in seen:
                seen.add(its_key)
                heapq.heappush(queue, (cost(after), length + 1, [*line, move], after))
    return best[2]


def clearing(view):
    """For Pyramid and TriPeaks: any move that clears a place, or else a deal."""
    layout, stock, waste = view["layout"], view["stock"], view["waste"]
    under = UNDER[view["variant"]]
    free = {
        f"p{at + 1}": RANK[card[0]]
        for at, card in enumerate(layout)
        if card and not (at < len(under) and any(layout[under[at] : under[at] + 2]))
    }
    if view["variant"] == "tripeaks":
        found = [
            f"{at}>w" for at, rank in free.items() if (rank - RANK[waste[-1][0]]) % 13 in (1, 12)
        ]
    else:
        tops = {at: RANK[cards[0][0]] for at, cards in (("s", stock), ("w", waste[-1:])) if cards}
        pairs = combinations((free | tops).items(), 2)
        found = [at for at, rank in free.items() if rank == 13]
        found += [f"{a}+{b}" for (a, x), (b, y) in pairs if a in free and x + y == 13]
    return found[:1] or (["deal"] if stock or (waste and view["redeals"]) else [])


def choose(view, played):
    """The next moves. There are none once the waste has gone round with nothing to play."""
    if "layout" in view:
        return clearing(view)
    cards = len(view["stock"]) + len(view["waste"])
    can_deal = cards and played[-cards - 1 :] != ["deal"] * (cards + 1)
    if is_spider(view) and not all(view["tableau"]):
        can_deal = can_deal and sum(map(len, view["tableau"])) < len(view["tableau"])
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
