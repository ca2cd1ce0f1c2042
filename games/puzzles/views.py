from collections.abc import Callable
from dataclasses import asdict
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.cards.building.engine.position import Position
from games.cards.engine.visibility import view
from games.players.credentials import player_of
from games.players.models import Player
from games.players.services import player_for
from games.puzzles import services
from games.puzzles.book import Goal, Status, judge, refute, solution
from games.puzzles.models import Puzzle
from games.puzzles.natural import Turn, has_puzzles, play_on
from games.web.refusals import Refusal, game_named

RETRY_SECONDS = 3

Answer = dict[str, object]


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """Leads to the visitor's next puzzle, of the game in `?game=` if there is one."""
    rules = game_named(name) if (name := request.GET.get("game")) else None
    if found := services.next_puzzle(player_of(request), rules):
        return redirect(found)
    is_coming = rules is None or rules in services.MINED_GAMES
    context = {
        "rules": rules,
        "is_coming": is_coming,
        "has_puzzles": rules and has_puzzles(rules),
        "games": services.MINED_GAMES,
    }
    response = render(request, "puzzles/none.html", context)
    if is_coming:
        response["Refresh"] = RETRY_SECONDS
    return response


def _record(player: Player | None, puzzle: Puzzle) -> Answer:
    """The player's rating, and what came of their attempt once it has ended."""
    skill, attempt = services.skill_of(player, puzzle.variant), services.attempt_at(player, puzzle)
    record: Answer = {"rating": f"{skill.value}{'?' * skill.provisional}", "result": None}
    if attempt and attempt.solved is not None:
        record["result"] = {
            "solved": attempt.solved,
            "change": attempt.rating_change,
            "trap": puzzle.trap,
        }
    return record


@require_safe
@never_cache
def puzzle(request: HttpRequest, id: str) -> HttpResponse:
    player = player_of(request)
    puzzle = services.puzzle_for(player, id)
    attempt, rules = services.attempt_at(player, puzzle), puzzle.position.rules
    made = attempt.moves if attempt and attempt.solved is None else ""
    setup = {
        "rules": asdict(rules),
        "goal": puzzle.goal,
        "own": puzzle.game_id is not None,
        "start": view(puzzle.position),
        "moves": made.split(),
        "view": view(judge(puzzle.position, puzzle.book, services.read_moves(made)).position),
        **_record(player, puzzle),
    }
    context = {"puzzle": puzzle, "rules": rules, "games": services.MINED_GAMES, "setup": setup}
    return render(request, "puzzles/puzzle.html", context)


def _for_the_script(
    act: Callable[[HttpRequest, Player, Puzzle], Answer],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """These are not in the API, since a visitor's first move must make them a guest."""

    @require_POST
    @wraps(act)
    def respond(request: HttpRequest, id: str) -> HttpResponse:
        try:
            puzzle = services.puzzle_for(player_of(request), id)
            player = player_for(request)
            return JsonResponse(act(request, player, puzzle) | _record(player, puzzle))
        except Refusal as refusal:
            return JsonResponse(
                {"detail": str(refusal)}, status=refusal.status, headers=refusal.headers
            )

    return respond


def _written(turns: list[Turn]) -> list[list[str]]:
    return [[str(move) for move in turn] for turn in turns]


def _finish(puzzle: Puzzle, solved: Position) -> list[Turn]:
    return play_on(solved)[1] if puzzle.goal == Goal.WIN else []


@_for_the_script
def moves(request: HttpRequest, player: Player, puzzle: Puzzle) -> Answer:
    """`automatic` follows the last move. `line` is how play then goes on, if the puzzle is over."""
    made = services.read_moves(request.POST.get("moves", ""))
    status, position, (move, *automatic) = services.play(player, puzzle, made)
    line, buried = [], None
    if status is Status.SOLVED:
        line = _finish(puzzle, position)
    elif status is Status.FAILED:
        line, card, pile = refute(position, move)
        buried = {"card": card, "pile": f"t{pile + 1}"}
    return {
        "status": status,
        "automatic": [str(each) for each in automatic],
        "line": _written(line),
        "buried": buried,
    }


@_for_the_script
def answer(request: HttpRequest, player: Player, puzzle: Puzzle) -> Answer:
    services.give_up(player, puzzle)
    solved, turns = solution(puzzle.position, puzzle.book)
    return {"line": _written(turns + _finish(puzzle, solved))}
