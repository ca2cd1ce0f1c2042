"""A row of rules in words, for the rules pages and the table."""

from games.engine.cards import SUITS
from games.engine.rules import VARIANTS, FaceDown, Match, Rules, Space, Stock

DECKS = {1: "One deck", 2: "Two decks"}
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


def facts(rules: Rules) -> dict[str, str]:
    """A sentence or two for each topic. Every game has the same topics."""
    return {
        "The deal": _deal(rules),
        "Face down": FACE_DOWN[rules.face_down],
        "Building": BUILD[rules.build],
        "Moving": GROUP[rules.group],
        "Spaces": SPACE[rules.space],
        "The stock": _stock(rules),
        "Taking back": TAKE_BACK[rules.take_back],
    }


def three_lines(rules: Rules) -> list[str]:
    """The least that a player needs to begin: the aim, the piles, and the spaces and stock."""
    stock = {
        Stock.NONE: "There is no stock.",
        Stock.ROW: "Tap the stock to deal a card on every pile.",
        Stock.WASTE: f"Tap the stock to turn its cards, {rules.draw} at a time.",
    }
    group = {
        Match.NEVER: GROUP[Match.NEVER],
        Match.SAME_SUIT: "Only a run in one suit moves together.",
        Match.OTHER_COLOUR: "Such a run moves together.",
    }
    return [
        "Move every card to the foundations, in suit from ace to king.",
        f"{BUILD[rules.build]} {group[rules.group]}",
        f"{SPACE[rules.space]} {stock[rules.stock]}",
    ]


def family(rules: Rules) -> list[Rules]:
    """The other games that use the stock in the same way, which is what sets the families apart."""
    return [other for other in VARIANTS.values() if other.stock is rules.stock and other != rules]


def differences(rules: Rules, other: Rules) -> list[str]:
    """The facts of `other` that a player who knows `rules` has to learn."""
    known = facts(rules)
    return [fact for topic, fact in facts(other).items() if fact != known[topic]]


def _deal(rules: Rules) -> str:
    piles = rules.piles
    if piles == tuple(range(1, len(piles) + 1)):
        shape = f"{len(piles)} piles of 1, 2, 3 and so on up to {piles[-1]} cards"
    else:
        heights = dict.fromkeys(piles)
        shape = " and ".join(f"{piles.count(height)} piles of {height} cards" for height in heights)
    aces = "start on the foundations" if rules.aces_up else "are shuffled in"
    return f"{DECKS[rules.decks]}, in {shape}. The aces {aces}."


def _stock(rules: Rules) -> str:
    if rules.stock is Stock.NONE:
        return "There is no stock: every card is on the table from the start."
    cards = rules.cards - sum(rules.piles) - rules.aces_up * len(SUITS) * rules.decks
    if rules.stock is Stock.WASTE:
        return (
            f"Turn the other {cards} cards to the waste, {rules.draw} at a time, and play its top "
            "card. When the stock runs out, turn the waste back over, as often as you like."
        )
    short = cards % len(rules.piles)
    return (
        f"The other {cards} cards are dealt a row at a time, whenever you choose: one face up on "
        "every pile, empty ones too. There is no redeal."
        + (f" The last row has only {short} cards." if short else "")
    )
