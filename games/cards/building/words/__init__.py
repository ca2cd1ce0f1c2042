"""How the family's games are taught and coached."""

from games.cards.building.words import facts, lessons, lines, merits, picture, reasons
from games.cards.engine.family import Words

WORDS = Words(
    aim=facts.aim,
    basics=facts.basics,
    facts=facts.facts,
    score_rule=facts.score_rule,
    three_lines=facts.three_lines,
    keys=facts.keys,
    room=facts.room,
    picture=picture.picture,
    lesson_position=lessons.lesson_position,
    reason_for=reasons.reason_for,
    advice_for=reasons.advice_for,
    reason_against=merits.reason_against,
    is_evident=reasons.is_evident,
    loses_in_plain_sight=reasons.loses_in_plain_sight,
    rest_of_line=lines.rest_of_line,
)
