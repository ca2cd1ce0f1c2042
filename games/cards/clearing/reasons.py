"""Why a move is good or bad, in words.

Every position here is a `Sight.now`, so no reason can rest on a card that the player has not seen.
"""

from collections.abc import Sequence
from itertools import accumulate, combinations

from games.cards.clearing.moves import (
    GONE,
    PLACE,
    WASTE,
    after_legal,
    are_neighbours,
    cards_of,
    legal_moves,
    piles_of,
)
from games.cards.clearing.position import Position
from games.cards.clearing.rules import kin
from games.cards.engine.cards import FACE_UP, KING, RANK, Card
from games.cards.engine.moves import DEAL, Move
from games.cards.engine.phrases import Text, _, listed, ngettext, the


def _plays(seen: Position) -> list[Move]:
    return [move for move in legal_moves(seen) if move != DEAL]


def stranded(seen: Position) -> list[Card]:
    """Cards of the layout for which too few partners can ever be free at the same time."""
    if not seen.rules.pairs:
        return []
    places = {FACE_UP[card]: at for at, card in enumerate(seen.layout) if card in FACE_UP and card}
    left, related = set(seen.rules.all_cards) - set(seen.gone), kin(seen.rules)
    for rank in range(1, KING):
        needy = [card for card in places if RANK[card] == rank]
        partners = {card for card in left if RANK[card] == KING - rank}
        meets = {x: {y for y in partners if places.get(y) not in related[places[x]]} for x in needy}
        for count in range(1, len(needy) + 1):
            for some in combinations(needy, count):
                if len({partner for card in some for partner in meets[card]}) < count:
                    return list(some)
    return []


def loses_in_plain_sight(seen: Position, move: Move) -> bool:
    return bool(stranded(after_legal(seen, move))) and not stranded(seen)


def _run(card: Card, others: Sequence[Card]) -> int:
    """The longest that this card can start, with these."""
    following = (other for other in others if are_neighbours(card, other))
    return 1 + max((_run(x, [y for y in others if y != x]) for x in following), default=0)


def _run_in_view(seen: Position, move: Move) -> int:
    free = seen.free
    return _run(free.pop(move.source_pile), [card for card in free.values() if card in RANK])


def _named(seen: Position, move: Move) -> Text:
    card, *partner = map(the, cards_of(seen, move))
    return _("%(card)s with %(partner)s", card=card, partner=partner[0]) if partner else card


def _purpose(seen: Position, move: Move) -> Text:
    if move == DEAL:
        if not _plays(seen):
            return _("It is the only move.")
        if not seen.stock:
            return _("It starts another pass through the stock.")
        return _("It moves the stock on, and saves the cards that could be played for later.")
    after = after_legal(seen, move)
    freed = [card for at, card in after.free.items() if at not in seen.free]
    if move.target == GONE:
        gain = _("It removes a king, which no other card needs.")
    elif not seen.rules.pairs and (run := _run_in_view(seen, move)) > 1:
        gain = _("It can start a run of %(cards)s cards.", cards=run)
    elif cleared := sum(pile[0] == PLACE for pile in piles_of(move)):
        gain = ngettext("It clears a card.", "It clears %(count)s cards.", cleared)
    else:
        gain = _("It thins out the stock.")
    if freed and seen.rules.face_down:
        gain += ngettext("That turns up a card.", "That turns up %(count)s cards.", len(freed))
    elif freed:
        gain += _("That frees %(cards)s.", cards=listed(map(the, freed)))
    elif (WASTE, 0) in piles_of(move) and after.waste:
        gain += _("That uncovers %(card)s in the waste.", card=the(after.waste[-1]))
    return gain


def reason_for(seen: Position, moves: Sequence[Move]) -> Text:
    reason = _purpose(seen, moves[0])
    trap = next((move for move in _plays(seen) if loses_in_plain_sight(seen, move)), moves[0])
    if trap == moves[0]:
        return reason
    cards = stranded(after_legal(seen, trap))
    return reason + ngettext(
        "Pairing %(move)s would leave %(cards)s with no partner.",
        "Pairing %(move)s would leave %(cards)s with too few partners.",
        len(cards),
        move=_named(seen, trap),
        cards=listed(map(the, cards)),
    )


def advice_for(seen: Position, moves: Sequence[Move]) -> Text:
    if moves[0] == DEAL:
        return _("Dealing was better.")
    return _("Better was %(move)s.", move=_named(seen, moves[0])) + _purpose(seen, moves[0])


def reason_against(seen: Position, move: Move) -> Text:
    sound = [other for other in _plays(seen) if not loses_in_plain_sight(seen, other)]
    if move == DEAL:
        return _("It passes over %(move)s.", move=_named(seen, sound[0])) if sound else ()
    if seen.rules.pairs:
        if move in sound:
            return ()
        cards = stranded(after_legal(seen, move))
        return ngettext(
            "It leaves %(cards)s with no partner.",
            "It leaves %(cards)s with too few partners.",
            len(cards),
            cards=listed(map(the, cards)),
        )
    best = max(sound, key=lambda other: _run_in_view(seen, other))
    run = _run_in_view(seen, best)
    if run == _run_in_view(seen, move):
        return ()
    return _(
        "Among the free cards, %(card)s starts a longer run, of %(cards)s.",
        card=_named(seen, best),
        cards=run,
    )


def is_evident(seen: Position, move: Move) -> bool:
    """It is a king, or all that there is to do."""
    sound = [other for other in _plays(seen) if not loses_in_plain_sight(seen, other)]
    if move == DEAL:
        return not sound
    return move.target == GONE or (sound == [move] and move.source == PLACE)


def rest_of_line(position: Position, start: Position, moves: Sequence[Move]) -> list[Move] | None:
    """The order in which cards have gone makes no difference."""

    def key(each: Position) -> object:
        waste = each.waste if each.rules.pairs else each.waste[-1:]
        return each.layout, each.stock, waste, each.redeals

    along = list(map(key, accumulate(moves, after_legal, initial=start)))
    return list(moves[along.index(key(position)) :]) if key(position) in along else None
