"""Random positions small enough to search without pruning, and cramped enough to be lost."""

from dataclasses import replace
from itertools import pairwise

from games.cards.building.engine.goals import WHOLE_RUNS, holds_whole_run
from games.cards.building.engine.position import Position
from games.cards.building.rules import FaceDown, Goal, Match, Space, Stock
from games.cards.engine.cards import FACE_DOWN, FACE_UP, RANK, RANKS, SUITS, is_red


def small_position(rules, random):
    """The last cards of a game. Most have only a few piles: with many spaces, anything is won."""
    if rules.goal is Goal.RUNS:
        return _last_runs(rules, random)
    roomy = rules.space is Space.NOTHING
    few = (2, 3, 3, 4) if rules.decks == 1 else (2, 2, 2, 3)
    piles = random.choice((5, len(rules.piles)) if roomy else few)
    cells = random.randint(1, 2) if rules.cells else 0
    rules = replace(rules, piles=rules.piles[: piles - (cells > 1)], cells=cells)
    most = 8 if roomy else 7 if rules.decks == 1 else 5
    heights = [13 - random.randint(0, most) for _ in SUITS * rules.decks]
    slots = list(zip(SUITS * rules.decks, heights, strict=True))
    cards = [rank + suit for suit, height in slots for rank in RANKS[height:]]
    random.shuffle(cards)
    spare = 0 if rules.stock is Stock.NONE else random.randint(0, len(cards) // 2)
    waste = random.randint(0, spare) if rules.stock is Stock.WASTE else 0
    held = tuple(cards.pop() if cards and random.random() < 0.5 else None for _ in range(cells))
    return Position(
        rules,
        _tableau(rules, cards[spare:], random),
        tuple(RANKS[height - 1] + suit for suit, height in slots),
        tuple(cards[waste:spare]),
        tuple(cards[:waste]),
        held,
    )


def _last_runs(rules, random):
    """One or two runs, each cut into a few pieces, with some of their cards still to be dealt."""
    rules = replace(rules, piles=rules.piles[: random.randint(2, 3)])
    suits = [card[1] for card in rules.all_cards if RANK[card] == 1]
    random.shuffle(suits)
    left = random.randint(1, 2)
    cards = [card for suit in suits[:left] for card in WHOLE_RUNS[suit]]
    stock = [cards.pop(random.randrange(len(cards))) for _ in range(random.randint(0, 4))]
    cuts = sorted(random.sample(range(1, len(cards)), random.randint(2, 6)))
    pieces = [cards[start:end] for start, end in pairwise([0, *cuts, len(cards)])]
    piles = [[] for _ in rules.piles]
    for piece in random.sample(pieces, len(pieces)):
        pile = random.choice(piles)
        if pile and random.random() < 0.3:
            pile[:] = [FACE_DOWN[FACE_UP[card]] for card in pile]
        pile += piece
    tableau = tuple(map(tuple, piles))
    if any(map(holds_whole_run, tableau)):
        return _last_runs(rules, random)
    kings = tuple("K" + suit for suit in suits[left:])
    return Position(rules, tableau, kings + (None,) * left, tuple(stock), ())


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
