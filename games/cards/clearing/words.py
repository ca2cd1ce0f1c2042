"""How the family's games are taught and coached."""

from collections.abc import Sequence

from games.cards.clearing import reasons
from games.cards.clearing.position import Position, all_cards, lay_out, turned
from games.cards.clearing.rules import Rules, places
from games.cards.engine.cards import HIDDEN
from games.cards.engine.family import CARD_HEIGHT, CARD_WIDTH, Placed, Words, Written
from games.cards.engine.phrases import Text, _, gettext_noop, ngettext

FREE = _("A card is free when none lies on it.")
COLUMN, ROW = (CARD_WIDTH + 6) // 2, 34  # In a picture: half a place across, and a row down.


def aim(rules: Rules) -> Text:
    if rules.pairs:
        return _(
            "Clear all %(cards)s cards of the layout, in pairs that add up to 13.",
            cards=rules.cards,
        )
    return _(
        "Clear all %(cards)s cards of the layout, one at a time onto the waste.", cards=rules.cards
    )


def basics(rules: Rules) -> Text:
    return FREE + _("Suits play no part, and the stock need not go.")


def _play(rules: Rules) -> Text:
    if rules.pairs:
        return _("An ace is 1, a jack 11 and a queen 12. A king is 13, and leaves alone.")
    return _("Play a free card one higher or lower than the waste’s. King and ace are neighbours.")


def _redeals(rules: Rules) -> Text:
    if not rules.redeals:
        return _("There is no redeal.")
    return ngettext(
        "When it runs out you may turn the waste back over, once.",
        "When it runs out you may turn the waste back over, %(count)s times at most.",
        rules.redeals,
    )


def facts(rules: Rules) -> dict[str, Text]:
    *upper, lowest = (str(len(row)) for row in rules.rows)
    stock = len(lay_out(rules, rules.all_cards).stock)
    topics = {
        gettext_noop("The deal"): _(
            "One deck, laid out in rows of %(rows)s and %(last)s.",
            rows=", ".join(upper),
            last=lowest,
        ),
        gettext_noop("Face down"): _("A card is face down until it is free.")
        if rules.face_down
        else _("Every card of the layout is face up."),
    }
    if rules.pairs:
        topics[gettext_noop("Pairs")] = _("Remove two cards that add up to 13.") + _play(rules)
        topics[gettext_noop("Partners")] = _(
            "Free cards can pair, and so can the tops of the stock and the waste. A card cannot "
            "pair with one that lies on it."
        )
        dealing = _(
            "The top of the stock’s %(cards)s cards is face up, and dealing moves it to the waste.",
            cards=stock,
        )
    else:
        topics[gettext_noop("How cards go")] = _play(rules)
        dealing = _(
            "One card starts the waste. Deal the other %(cards)s onto it one at a time, whenever "
            "you choose.",
            cards=stock,
        )
    return topics | {gettext_noop("The stock"): dealing + _redeals(rules)}


def score_rule(rules: Rules) -> Text:
    return _("Your score is the most cards you ever had cleared from the layout.")


def three_lines(rules: Rules) -> list[Text]:
    stock = _("The top cards of the stock and waste pair too.") if rules.pairs else ()
    return [aim(rules) + FREE, _play(rules), stock + _("Tap the stock to deal.") + _redeals(rules)]


def keys(rules: Rules) -> dict[str, str]:
    tops = {"C W": gettext_noop("Go to the stock’s card, or the waste’s")} if rules.pairs else {}
    return {
        "← →": gettext_noop("Go from one free card to the next"),
        "↑ ↓": gettext_noop("Go to the row above or below"),
        "1…9 0": gettext_noop("Go to a free card, counting from the left"),
        **tops,
        "D": gettext_noop("Deal from the stock"),
        "R T G": gettext_noop(
            "To a screen reader: read this card, the free cards, or the whole layout"
        ),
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
