"""A row of rules in words, for the rules pages and the table."""

from games.cards.building.engine.places import longest_move
from games.cards.building.engine.position import Position
from games.cards.building.rules import FaceDown, Goal, Match, Rules, Space, Stock
from games.cards.engine.cards import DECK, KING, SUITS

DECKS = {1: "One deck", 2: "Two decks"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
FACE_DOWN = {
    FaceDown.NONE: "Every card in the piles is face up.",
    FaceDown.FIRST_AND_THIRD: "The first and third cards of each pile are face down.",
    FaceDown.ALL_BUT_LAST: "All but the last card of each pile are face down.",
}
BUILD = {
    Match.ANY_SUIT: "Build down in any suit: the 7♥ goes on any 8.",
    Match.SAME_SUIT: "Build down in suit: the 7♥ goes only on the 8♥.",
    Match.OTHER_COLOUR: "Build down in alternating colours: the 7♥ goes on the 8♠ or 8♣.",
}
GROUP = {
    Match.NEVER: "Cards move one at a time.",
    Match.SAME_SUIT: "A run in one suit moves together, and so does any tail of it.",
    Match.OTHER_COLOUR: "A run in alternating colours moves together, and so does any tail of it.",
}
SPACE = {
    Space.NOTHING: "An empty pile stays empty.",
    Space.ANYTHING: "An empty pile takes anything that can move.",
    Space.ONE_CARD: "An empty pile takes any one card, never a group.",
    Space.KING: "An empty pile takes only a king, or a run that starts with one.",
}
TAKE_BACK = {
    True: "A card may come back from a foundation to a pile.",
    False: "A card on a foundation stays there.",
}
ROOM = (
    "There is room to move one card, and one more for each empty cell. Each empty pile doubles "
    "that, except the one that you move to."
)


def aim(rules: Rules) -> str:
    if rules.goal is Goal.RUNS:
        return (
            f"Build {rules.cards // KING} runs in the piles, each from king down to ace in one "
            "suit. A whole run leaves for a foundation by itself."
        )
    return f"Move all {rules.cards} cards to the foundations, in suit from ace to king."


def basics(rules: Rules) -> str:
    has_hidden = rules.face_down is not FaceDown.NONE
    turns = ", and a face-down card turns up as soon as it is uncovered"
    return (
        f"The last card of each pile is free to move{turns if has_hidden else ''}. "
        "Ranks do not wrap: in the piles, nothing goes on an ace and a king goes on no other card."
    )


def keys(rules: Rules) -> dict[str, str]:
    in_cells = "Go to the next card in a cell" if rules.cells else ""
    listed = {
        "← →": "Go from pile to pile",
        "↑ ↓": "Go along a pile's cards",
        "1…9 0 - =": "Go to pile 1 to 12, and put down any cards in hand",
        "F": "Play the card to a foundation" if rules.goal is Goal.CARDS else "",
        "C": "Play the card to a cell" if rules.cells else "",
        "W": "Go to the waste" if rules.stock is Stock.WASTE else in_cells,
        "D": "" if rules.stock is Stock.NONE else "Deal",
        "R T G": "To a screen reader: read this pile, every pile's top card, or the foundations",
    }
    return {key: does for key, does in listed.items() if does}


def score_rule(rules: Rules) -> str:
    if rules.goal is Goal.RUNS:
        return (
            "Your score is the most cards you ever had in sequence. Each face-up card that lies "
            "on the face-up card next above it in its suit counts 1, so 9♠ 8♠ 7♠ counts 2. A run "
            f"that has left counts {KING}, and only a win makes {rules.cards}."
        )
    aces = ", the aces included" if rules.aces_up else ""
    return f"Your score is the most cards you ever had on the foundations{aces}."


def facts(rules: Rules) -> dict[str, str]:
    topics = {
        "The deal": _deal(rules),
        "Face down": FACE_DOWN[rules.face_down],
        "Building": _build(rules),
        "Cells": _cells(rules),
        "Moving": _group(rules),
        "Room": ROOM if rules.cells else "",
        "Spaces": SPACE[rules.space],
        "The stock": _stock(rules),
        "Taking back": TAKE_BACK[rules.take_back],
    }
    if rules.goal is Goal.RUNS:
        topics["Taking back"] = "A run that has left stays on its foundation."
    return {topic: fact for topic, fact in topics.items() if fact}


def room(rules: Rules) -> list[list[int]]:
    any_card = DECK[0]

    def longest(spaces: int, empty_cells: int) -> int:
        tableau = ((any_card,),) + ((),) * spaces
        cells = (None,) * empty_cells + (any_card,) * (rules.cells - empty_cells)
        return longest_move(Position(rules, tableau, (), cells=cells), 0)

    by_spaces = range(3 if rules.cells else 0)
    return [[longest(spaces, cells) for cells in range(rules.cells + 1)] for spaces in by_spaces]


def three_lines(rules: Rules) -> list[str]:
    """The least that a player needs to begin: the aim, the piles, and where else cards may be."""
    group = {
        Match.NEVER: GROUP[Match.NEVER],
        Match.SAME_SUIT: "Only a run in one suit moves together.",
        Match.OTHER_COLOUR: "Such a run moves together.",
    }[rules.group]
    if _has_one_suit(rules):
        group = "Cards in order move together."
    last = {
        Stock.NONE: "There is no stock.",
        Stock.ROW: "Tap the stock to deal a card on every pile.",
        Stock.WASTE: f"Tap the stock to turn its cards, {rules.draw} at a time.",
    }[rules.stock]
    if rules.spaces_stop_rows:
        last = "Fill every pile, then tap the stock to deal a card on each."
    if rules.cells:
        last = "A cell holds any one card. A long run needs empty cells or piles to move."
    return [aim(rules), f"{_build(rules)} {group}", f"{SPACE[rules.space]} {last}"]


def _has_one_suit(rules: Rules) -> bool:
    return len(rules.suits) == 1


def _build(rules: Rules) -> str:
    return "Build down: a 7 goes on an 8." if _has_one_suit(rules) else BUILD[rules.build]


def _group(rules: Rules) -> str:
    if _has_one_suit(rules):
        return "A run of cards in order moves together, and so does any tail of it."
    return GROUP[rules.group] + (" It needs room." if rules.cells else "")


def _cells(rules: Rules) -> str:
    if not rules.cells:
        return ""
    return (
        f"Each of the {rules.cells} cells holds any one card from the end of a pile. From there "
        "it may go to a pile or a foundation."
    )


def _deal(rules: Rules) -> str:
    piles = rules.piles
    if piles == tuple(range(1, len(piles) + 1)):
        shape = f"{len(piles)} piles of 1, 2, 3 and so on up to {piles[-1]} cards"
    else:
        heights = dict.fromkeys(piles)
        shape = " and ".join(f"{piles.count(height)} piles of {height} cards" for height in heights)
    pack = DECKS[rules.decks]
    if rules.suits != SUITS:
        pack = f"{rules.cards} cards, all {' or '.join(SUIT_NAMES[suit] for suit in rules.suits)}"
    if rules.goal is Goal.RUNS:
        return f"{pack}, in {shape}."
    aces = "start on the foundations" if rules.aces_up else "are shuffled in"
    return f"{pack}, in {shape}. The aces {aces}."


def _stock(rules: Rules) -> str:
    if rules.stock is Stock.NONE:
        return "There is no stock: every card is on the table from the start."
    cards = rules.cards - sum(rules.piles) - rules.aces_up * len(SUITS) * rules.decks
    if rules.stock is Stock.WASTE:
        return (
            f"Turn the other {cards} cards to the waste, {rules.draw} at a time, and play its top "
            "card. When the stock runs out, turn the waste back over, as often as you like."
        )
    spaces = ", empty ones too."
    if rules.spaces_stop_rows:
        spaces = (
            ". No row is dealt while a pile is empty, unless the piles hold fewer than "
            f"{len(rules.piles)} cards in all."
        )
    short = cards % len(rules.piles)
    return (
        f"The other {cards} cards are dealt a row at a time, whenever you choose: one face up on "
        f"every pile{spaces} There is no redeal."
        + (f" The last row has only {short} cards." if short else "")
    )
