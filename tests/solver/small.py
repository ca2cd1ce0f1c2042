"""Random positions small enough to search without pruning, and cramped enough to be lost."""

from dataclasses import replace

from games.engine.cards import FACE_DOWN, RANK, RANKS, SUITS, is_red
from games.engine.position import Position
from games.engine.rules import FaceDown, Match, Space, Stock


def small_position(rules, random):
    """The last cards of a game. Most have only a few piles: with many spaces, anything is won."""
    roomy = rules.space is Space.NOTHING
    few = (2, 3, 3, 4) if rules.decks == 1 else (2, 2, 2, 3)
    piles = random.choice((5, len(rules.piles)) if roomy else few)
    rules = replace(rules, piles=rules.piles[:piles])
    most = 8 if roomy else 7 if rules.decks == 1 else 5
    heights = [13 - random.randint(0, most) for _ in SUITS * rules.decks]
    slots = list(zip(SUITS * rules.decks, heights, strict=True))
    cards = [rank + suit for suit, height in slots for rank in RANKS[height:]]
    random.shuffle(cards)
    spare = 0 if rules.stock is Stock.NONE else random.randint(0, len(cards) // 2)
    waste = random.randint(0, spare) if rules.stock is Stock.WASTE else 0
    return Position(
        rules,
        _tableau(rules, cards[spare:], random),
        tuple(RANKS[height - 1] + suit for suit, height in slots),
        tuple(cards[waste:spare]),
        tuple(cards[:waste]),
    )


def _tableau(rules, cards, random):
    piles = [[] for _ in rules.piles]
    for card in cards:
        hosts = [pile for pile in piles if pile and _builds(rules, pile[-1], card)]
        pile = random.choice(hosts or piles)
        if pile and not hosts and rules.face_down is not FaceDown.NONE and random.random() < 0.7:
            pile[-1] = FACE_DOWN[pile[-1]]
        pile.append(card)
    return tuple(map(tuple, piles))


def _builds(rules, host, card):
    colours_suit = rules.build is not Match.OTHER_COLOUR or is_red(host) != is_red(card)
    return RANK[host] == RANK[card] + 1 and colours_suit
