"""Positions for tests: small ones written by their piles, and the shared data files."""

import json
from collections import Counter
from pathlib import Path

from games.cards.building.rules import Goal
from games.cards.clearing.words import lesson_position
from games.cards.engine.cards import FACE_UP, RANK, RANKS, SUITS
from games.cards.engine.notation import read_position
from games.cards.engine.rules import CARLTON, VARIANTS, rules_for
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


def laid_out(variant, *rows, stock="", waste=""):
    """Pyramid or TriPeaks with just these cards left, as in `laid_out("pyramid", "KS", "4H 9C")`.

    Rows count from the top, and a dot is a cleared place. All other cards have been played.
    """
    return lesson_position(rules_for(variant), rows, stock, waste, whole=True)


def three_from_won(variant):
    """A position of any game, and the three moves that win it."""
    rules = rules_for(variant)
    if variant == "pyramid":
        return laid_out(variant, "KS", "4H KC", stock="2D 9C", waste="9D"), "p3 p2+w p1"
    if variant == "tripeaks":
        return laid_out(variant, ". 9S", ". . JH TC", stock="2D", waste="QD"), "p6>w p7>w p2>w"
    if rules.goal is Goal.RUNS:
        return ending(variant, "KS QS JS TS 9S 8S 7S 6S 5S 4S", "3S", "-AS 2S"), "t2>t1 t3>t1 t3>t1"
    return ending(variant, "-KC QC", "KD"), "t1>f t1>f t2>f"


def of_family(name):
    return {id: rules for id, rules in VARIANTS.items() if rules.family == name}


BUILDING, CLEARING = of_family("building"), of_family("clearing")
