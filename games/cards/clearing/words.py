"""How the family's games are taught and coached."""

from collections.abc import Sequence

from games.cards.clearing import reasons
from games.cards.clearing.position import Position, all_cards, lay_out, turned
from games.cards.clearing.rules import Rules, places
from games.cards.engine.cards import HIDDEN
from games.cards.engine.family import CARD_HEIGHT, CARD_WIDTH, Placed, Words, Written

TIMES = {1: "once", 2: "twice"}
COLUMN, ROW = (CARD_WIDTH + 6) // 2, 34  # In a picture: half a place across, and a row down.


def aim(rules: Rules) -> str:
    how = "in pairs that add up to 13" if rules.pairs else "one at a time onto the waste"
    return f"Clear all {rules.cards} cards of the layout, {how}."


def basics(rules: Rules) -> str:
    return "A card is free when none lies on it. Suits play no part, and the stock need not go."


def _play(rules: Rules) -> str:
    if rules.pairs:
        return "An ace is 1, a jack 11 and a queen 12. A king is 13, and leaves alone."
    return "Play a free card one higher or lower than the waste’s. King and ace are neighbours."


def _redeals(rules: Rules) -> str:
    if not rules.redeals:
        return "There is no redeal."
    times = TIMES.get(rules.redeals, f"{rules.redeals} times")
    return f"When it runs out you may turn the waste back over, {times} at most."


def facts(rules: Rules) -> dict[str, str]:
    *upper, lowest = (str(len(row)) for row in rules.rows)
    stock = len(lay_out(rules, rules.all_cards).stock)
    topics = {
        "The deal": f"One deck, laid out in rows of {', '.join(upper)} and {lowest}.",
        "Face down": "A card is face down until it is free."
        if rules.face_down
        else "Every card of the layout is face up.",
    }
    if rules.pairs:
        return topics | {
            "Pairs": f"Remove two cards that add up to 13. {_play(rules)}",
            "Partners": "Free cards can pair, and so can the tops of the stock and the waste. "
            "A card cannot pair with one that lies on it.",
            "The stock": f"The top of the stock’s {stock} cards is face up, and dealing moves it "
            f"to the waste. {_redeals(rules)}",
        }
    return topics | {
        "Playing": _play(rules),
        "The stock": f"One card starts the waste. Deal the other {stock} onto it one at a time, "
        f"whenever you choose. {_redeals(rules)}",
    }


def score_rule(rules: Rules) -> str:
    return "Your score is the most cards you ever had cleared from the layout."


def three_lines(rules: Rules) -> list[str]:
    stock = "The top cards of the stock and waste pair too. " if rules.pairs else ""
    return [
        f"{aim(rules)} A card is free when none lies on it.",
        _play(rules),
        f"{stock}Tap the stock to deal. {_redeals(rules)}",
    ]


def keys(rules: Rules) -> dict[str, str]:
    tops = {"C W": "Go to the stock’s card, or the waste’s"} if rules.pairs else {}
    return {
        "← →": "Go from one free card to the next",
        "↑ ↓": "Go to the row above or below",
        "1…9 0": "Go to a free card, counting from the left",
        **tops,
        "D": "Deal",
        "R T G": "To a screen reader: read this card, the free cards, or the whole layout",
    }


def picture(rules: Rules, view: Written) -> list[Placed]:
    spots = zip(view["layout"], places(rules), strict=True)
    cards = [Placed(card, column * COLUMN, row * ROW) for card, (row, column) in spots]
    foot = [None, view["stock"][0], HIDDEN] if rules.pairs else [*view["waste"], HIDDEN]
    first, y = max(map(max, rules.rows)) // 2 - len(foot) + 1, cards[-1].y + CARD_HEIGHT + 14
    return cards + [Placed(card, (first + 2 * at) * COLUMN, y) for at, card in enumerate(foot)]


def lesson_position(
    rules: Rules, rows: Sequence[str], stock: str = "", waste: str = "", whole: bool = False
) -> Position:
    """Rows count from the top and places from the left. A dot is a cleared place, as are the rest.

    With `whole`, the rest of the pack has been played.
    """
    given = [row.split() for row in rows] + [[]] * len(rules.rows)
    cards = [
        card
        for row, columns in zip(given, rules.rows, strict=False)
        for card in (*row, *"." * (len(columns) - len(row)))
    ]
    layout = turned(rules, [None if card == "." else card for card in cards])
    position = Position(rules, layout, (*stock.split(),), (*waste.split(),), (), rules.redeals)
    placed = all_cards(position)
    rest = tuple(card for card in rules.all_cards if whole and card not in placed)
    if rules.pairs:
        return position._replace(gone=rest)
    return position._replace(waste=rest + position.waste)


WORDS = Words(
    aim=aim,
    basics=basics,
    facts=facts,
    score_rule=score_rule,
    three_lines=three_lines,
    keys=keys,
    picture=picture,
    lesson_position=lesson_position,
    reason_for=reasons.reason_for,
    advice_for=reasons.advice_for,
    reason_against=reasons.reason_against,
    is_evident=reasons.is_evident,
    loses_in_plain_sight=reasons.loses_in_plain_sight,
    rest_of_line=reasons.rest_of_line,
)
