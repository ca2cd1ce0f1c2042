"""The family's positions, moves, views and score."""

from games.cards.clearing import moves, position, sight
from games.cards.engine.family import Engine
from games.cards.engine.moves import DEAL

ENGINE = Engine(
    read_move=moves.read_move,
    write_move=moves.write_move,
    deal=position.deal,
    read_position=position.read_position,
    write_position=position.write_position,
    all_cards=position.all_cards,
    legal_moves=moves.legal_moves,
    make=moves.make,
    take_back=moves.take_back,
    score_of=lambda position: position.layout.count(None),
    needs_no_thought=lambda move: move == DEAL,
    placement=moves.placement,
    view=sight.view,
    cards_shown=sight.cards_shown,
    way_back=sight.way_back,
    silhouette=lambda position: [],  # Which places are clear would tell what lay on them.
    read_view=sight.read_view,
    remember=sight.remember,
    fill=sight.fill,
)
