"""The family's blind player, and the weak ones whose wins grade a deal."""

from games.cards.building.computer import advice, grade, manner, player, warming
from games.cards.computer.family import Computer

COMPUTER = Computer(
    plan=player.plan,
    levels_tried=player.levels_tried,
    budget=player.budget,
    worth_trying=advice.worth_trying,
    chances=advice.chances,
    grade=grade.grade,
    options=manner.options,
    care=manner.care,
    is_routine=manner.is_routine,
    shows_nothing=manner.shows_nothing,
    warm_up=warming.warm_up,
)
