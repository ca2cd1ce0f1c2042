"""A row of rules in words, for the rules pages and the table."""

from games.cards.building.engine.places import longest_move
from games.cards.building.engine.position import Position
from games.cards.building.rules import FaceDown, Goal, Match, Rules, Space, Stock
from games.cards.engine.cards import DECK, KING, SUITS
from games.cards.engine.phrases import Text, _, gettext_noop, listed

DECKS = {1: _("One deck"), 2: _("Two decks")}
FEWER_SUITS = {
    "S": _("104 cards, all spades"),
    "HS": _("104 cards, all hearts or spades"),
}
FACE_DOWN = {
    FaceDown.NONE: _("Every card in the piles is face up."),
    FaceDown.FIRST_AND_THIRD: _("The first and third cards of each pile are face down."),
    FaceDown.ALL_BUT_LAST: _("All but the last card of each pile are face down."),
}
BUILD = {
    Match.ANY_SUIT: _("Build down in any suit: the 7♥ goes on any 8."),
    Match.SAME_SUIT: _("Build down in suit: the 7♥ goes only on the 8♥."),
    Match.OTHER_COLOUR: _("Build down in alternating colours: the 7♥ goes on the 8♠ or 8♣."),
}
GROUP = {
    Match.NEVER: _("Cards move one at a time."),
    Match.SAME_SUIT: _("A run in one suit moves together, and so does any tail of it."),
    Match.OTHER_COLOUR: _(
        "A run in alternating colours moves together, and so does any tail of it."
    ),
}
SPACE = {
    Space.NOTHING: _("An empty pile stays empty."),
    Space.ANYTHING: _("An empty pile takes anything that can move."),
    Space.ONE_CARD: _("An empty pile takes any one card, never a group."),
    Space.KING: _("An empty pile takes only a king, or a run that starts with one."),
}
TAKE_BACK = {
    True: _("A card may come back from a foundation to a pile."),
    False: _("A card on a foundation stays there."),
}
ROOM = _(
    "There is room to move one card, and one more for each empty cell. Each empty pile doubles "
    "that, except the one that you move to."
)


def aim(rules: Rules) -> Text:
    if rules.goal is Goal.RUNS:
        return _(
            "Build %(runs)s runs in the piles, each from king down to ace in one suit. A whole "
            "run leaves for a foundation by itself.",
            runs=rules.cards // KING,
        )
    return _(
        "Move all %(cards)s cards to the foundations, in suit from ace to king.", cards=rules.cards
    )


def basics(rules: Rules) -> Text:
    free = _("The last card of each pile is free to move.")
    if rules.face_down is not FaceDown.NONE:
        free += _("A face-down card turns up as soon as it is uncovered.")
    return free + _(
        "Ranks do not wrap: in the piles, nothing goes on an ace and a king goes on no other card."
    )


def keys(rules: Rules) -> dict[str, str]:
    in_cells = gettext_noop("Go to the next card in a cell") if rules.cells else ""
    listed = {
        "← →": gettext_noop("Go from pile to pile"),
        "↑ ↓": gettext_noop("Go along a pile's cards"),
        "1…9 0 - =": gettext_noop("Go to pile 1 to 12, and put down any cards in hand"),
        "F": gettext_noop("Play the card to a foundation") if rules.goal is Goal.CARDS else "",
        "C": gettext_noop("Play the card to a cell") if rules.cells else "",
        "W": gettext_noop("Go to the waste") if rules.stock is Stock.WASTE else in_cells,
        "D": "" if rules.stock is Stock.NONE else gettext_noop("Deal from the stock"),
        "R T G": gettext_noop(
            "To a screen reader: read this pile, every pile's top card, or the foundations"
        ),
    }
    return {key: does for key, does in listed.items() if does}


def score_rule(rules: Rules) -> Text:
    if rules.goal is Goal.RUNS:
        return _(
            "Your score is the most cards you ever had in sequence. Each face-up card that lies "
            "on the face-up card next above it in its suit counts 1, so 9♠ 8♠ 7♠ counts 2. A run "
            "that has left counts 13, and only a win makes %(cards)s.",
            cards=rules.cards,
        )
    if rules.aces_up:
        return _("Your score is the most cards you ever had on the foundations, the aces included.")
    return _("Your score is the most cards you ever had on the foundations.")


def facts(rules: Rules) -> dict[str, Text]:
    topics = {
        gettext_noop("The deal"): _deal(rules),
        gettext_noop("Face down"): FACE_DOWN[rules.face_down],
        gettext_noop("Building"): _build(rules),
        gettext_noop("Cells"): _cells(rules),
        gettext_noop("Moving"): _group(rules),
        gettext_noop("Room to move"): ROOM if rules.cells else (),
        gettext_noop("Spaces"): SPACE[rules.space],
        gettext_noop("The stock"): _stock(rules),
        gettext_noop("Taking back"): TAKE_BACK[rules.take_back],
    }
    if rules.goal is Goal.RUNS:
        topics["Taking back"] = _("A run that has left stays on its foundation.")
    return {topic: fact for topic, fact in topics.items() if fact}


def room(rules: Rules) -> list[list[int]]:
    any_card = DECK[0]

    def longest(spaces: int, empty_cells: int) -> int:
        tableau = ((any_card,),) + ((),) * spaces
        cells = (None,) * empty_cells + (any_card,) * (rules.cells - empty_cells)
        return longest_move(Position(rules, tableau, (), cells=cells), 0)

    by_spaces = range(3 if rules.cells else 0)
    return [[longest(spaces, cells) for cells in range(rules.cells + 1)] for spaces in by_spaces]


def three_lines(rules: Rules) -> list[Text]:
    """The least that a player needs to begin: the aim, the piles, and where else cards may be."""
    group = {
        Match.NEVER: GROUP[Match.NEVER],
        Match.SAME_SUIT: _("Only a run in one suit moves together."),
        Match.OTHER_COLOUR: _("Such a run moves together."),
    }[rules.group]
    if _has_one_suit(rules):
        group = _("Cards in order move together.")
    last = {
        Stock.NONE: _("There is no stock."),
        Stock.ROW: _("Tap the stock to deal a card on every pile."),
        Stock.WASTE: _("Tap the stock to turn its cards, %(draw)s at a time.", draw=rules.draw),
    }[rules.stock]
    if rules.spaces_stop_rows:
        last = _("Fill every pile, then tap the stock to deal a card on each.")
    if rules.cells:
        last = _("A cell holds any one card. A long run needs empty cells or piles to move.")
    return [aim(rules), _build(rules) + group, SPACE[rules.space] + last]


def _has_one_suit(rules: Rules) -> bool:
    return len(rules.suits) == 1


def _build(rules: Rules) -> Text:
    return _("Build down: a 7 goes on an 8.") if _has_one_suit(rules) else BUILD[rules.build]


def _group(rules: Rules) -> Text:
    if _has_one_suit(rules):
        return _("A run of cards in order moves together, and so does any tail of it.")
    return GROUP[rules.group] + (_("It needs room.") if rules.cells else ())


def _cells(rules: Rules) -> Text:
    if not rules.cells:
        return ()
    return _(
        "Each of the %(cells)s cells holds any one card from the end of a pile. From there it may "
        "go to a pile or a foundation.",
        cells=rules.cells,
    )


def _deal(rules: Rules) -> Text:
    piles = rules.piles
    if piles == tuple(range(1, len(piles) + 1)):
        shape = _("%(piles)s piles of 1, 2, 3 and so on up to %(piles)s cards", piles=len(piles))
    else:
        shape = listed(
            _("%(piles)s piles of %(cards)s cards", piles=piles.count(height), cards=height)
            for height in dict.fromkeys(piles)
        )
    pack = DECKS[rules.decks] if rules.suits == SUITS else FEWER_SUITS[rules.suits]
    deal = _("%(pack)s, in %(piles)s.", pack=pack, piles=shape)
    if rules.goal is Goal.RUNS:
        return deal
    if rules.aces_up:
        return deal + _("The aces start on the foundations.")
    return deal + _("The aces are shuffled in.")


def _stock(rules: Rules) -> Text:
    if rules.stock is Stock.NONE:
        return _("There is no stock: every card is on the table from the start.")
    cards = rules.cards - sum(rules.piles) - rules.aces_up * len(SUITS) * rules.decks
    if rules.stock is Stock.WASTE:
        return _(
            "Turn the other %(cards)s cards to the waste, %(draw)s at a time, and play its top "
            "card. When the stock runs out, turn the waste back over, as often as you like.",
            cards=cards,
            draw=rules.draw,
        )
    text = _(
        "The other %(cards)s cards are dealt a row at a time, whenever you choose: one face up on "
        "every pile.",
        cards=cards,
    )
    if rules.spaces_stop_rows:
        text += _(
            "No row is dealt while a pile is empty, unless the piles hold fewer than %(cards)s "
            "cards in all.",
            cards=len(rules.piles),
        )
    else:
        text += _("Empty piles get one too.")
    text += _("There is no redeal.")
    short = cards % len(rules.piles)
    return text + (_("The last row has only %(cards)s cards.", cards=short) if short else ())
