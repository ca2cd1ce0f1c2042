"""Positions for tests: small ones written by their piles, and the shared data files."""

import json
from collections import Counter
from pathlib import Path

from games.cards.building.rules import Goal
from games.cards.engine.cards import FACE_UP, RANK, RANKS, SUITS
from games.cards.engine.notation import read_position
from games.cards.engine.rules import CARLTON, rules_for
from games.cards.engine.shuffle import deal

# The solver neither wins it nor proves it lost, however long it is given.
UNDECIDED = deal(CARLTON, "undecided-22")


def data(name):
    lines = (Path(__file__).parent / "data" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def ending(variant, *piles, stock="", waste="", cells=""):
    """A position with just these cards left, as in `ending("stewart", "-KC QC", "KD")`.

    All other cards are on the foundations, so each suit must be left from the king down, and
    in Spider as whole suits. In `cells`, a dash is an empty one.
    """
    rules = rules_for(variant)
    held = [None if card == "-" else card for card in cells.split()]
    loose = [*" ".join([*piles, stock, waste]).split(), *filter(None, held)]
    left = Counter(FACE_UP[card] for card in loose)
    if rules.goal is Goal.RUNS:
        kings = [card for card in (Counter(rules.all_cards) - left).elements() if card[0] == "K"]
        foundations = kings + [None] * (8 - len(kings))
    else:
        foundations = [
            next((rank + suit for rank in reversed(RANKS) if left[rank + suit] <= deck), None)
            for deck in range(rules.decks)
            for suit in SUITS
        ]
    tableau = [pile.split() for pile in piles] + [[]] * (len(rules.piles) - len(piles))
    return read_position(
        {
            "variant": variant,
            "tableau": tableau,
            "foundations": foundations,
            "stock": stock.split(),
            "waste": waste.split(),
            "cells": held + [None] * (rules.cells - len(held)),
        }
    )


def partway(variant, *piles, up="", waste=""):
    """A position with these piles and these foundations' tops. All other cards are in the stock."""
    rules = rules_for(variant)
    tops = up.split()
    raised = [rank + top[1] for top in tops for rank in RANKS[: RANK[top]]]
    placed = [FACE_UP[card] for card in " ".join([*piles, waste]).split()]
    return read_position(
        {
            "variant": variant,
            "tableau": [pile.split() for pile in piles] + [[]] * (len(rules.piles) - len(piles)),
            "foundations": tops + [None] * (len(SUITS) * rules.decks - len(tops)),
            "stock": list((Counter(rules.all_cards) - Counter(raised + placed)).elements()),
            "waste": waste.split(),
        }
    )
