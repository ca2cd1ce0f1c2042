"""The family's positions, moves, views and score."""

from games.cards.building.engine import (
    goals,
    legality,
    moves,
    notation,
    shuffle,
    sight,
    steps,
    visibility,
)
from games.cards.engine.family import Engine

ENGINE = Engine(
    read_move=moves.read_move,
    write_move=moves.write_move,
    deal=shuffle.deal,
    read_position=notation.read_position,
    write_position=notation.write_position,
    all_cards=notation.all_cards,
    legal_moves=legality.legal_moves,
    make=steps.make,
    take_back=steps.take_back,
    score_of=goals.score_of,
    needs_no_thought=lambda move: move.target == moves.FOUNDATION,  # The page sends those itself.
    placement=legality.placement,
    view=visibility.view,
    cards_shown=visibility.cards_shown,
    way_back=visibility.way_back,
    silhouette=visibility.silhouette,
    read_view=sight.read_view,
    remember=sight.remember,
    fill=sight.fill,
)
