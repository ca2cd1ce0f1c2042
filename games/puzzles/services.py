"""Choosing a player's next puzzle, and storing and rating their attempt."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.building.rules import FREECELL, STEVE, STEWART
from games.cards.engine.legality import IllegalMove
from games.cards.engine.moves import MalformedMove, Move, parse_move
from games.cards.engine.rules import HEADLINE, VARIANTS, Rules
from games.players.models import Player
from games.puzzles.book import Judgement, Status, judge
from games.puzzles.models import Puzzle, PuzzleAttempt, PuzzleRating
from games.races.skill import Skill, after_race
from games.web.limits.services import Limit
from games.web.refusals import Conflict, NotFound, Refusal

MINED_GAMES = (STEVE, STEWART, FREECELL)
MOST_MOVES = 200
MOVES = Limit(gettext_noop("Too many puzzle moves."), 180, 60)


def skill_of(player: Player | None, variant: str) -> Skill:
    rating = player.puzzle_ratings.filter(variant=variant).first() if player else None
    return rating.skill if rating else Skill()


def attempt_at(player: Player | None, puzzle: Puzzle) -> PuzzleAttempt | None:
    return player.puzzle_attempts.filter(puzzle=puzzle).first() if player else None


def puzzle_for(player: Player | None, id: str) -> Puzzle:
    """Another player's mistake is refused just as a puzzle that does not exist."""
    allowed = Q(game=None) | Q(game__player=player) if player else Q(game=None)
    if puzzle := Puzzle.objects.filter(allowed, id=id).first():
        return puzzle
    raise NotFound(_("There is no puzzle at this link."))


def next_puzzle(player: Player | None, rules: Rules | None = None) -> Puzzle | None:
    """Of one game; or else a personal one of any, or one of a game that the player knows."""
    if rules:
        return _personal_puzzle(player, rules) or _fitting_puzzle(player, rules)
    if personal := _personal_puzzle(player, None):
        return personal
    return next(filter(None, (_fitting_puzzle(player, each) for each in _games_for(player))), None)


def _games_for(player: Player | None) -> Sequence[Rules]:
    """That of their last puzzle. Before their first, that of their last game, or a headline one."""
    if not player:
        return HEADLINE
    attempts = player.puzzle_attempts.filter(puzzle__game=None)
    if tried := attempts.order_by("-id").values_list("puzzle__variant", flat=True).first():
        return [VARIANTS[tried]]
    played = player.games.order_by("-created_at").values_list("variant", flat=True).first()
    return [*(rules for rules in MINED_GAMES if rules.id == played), *HEADLINE]


def _personal_puzzle(player: Player | None, rules: Rules | None) -> Puzzle | None:
    """One that they left halfway, or else their latest mistake that they have not tried."""
    if not player:
        return None
    puzzles = Puzzle.objects.filter(variant=rules.id) if rules else Puzzle.objects.all()
    unfinished = player.puzzle_attempts.filter(solved=None).values("puzzle")
    mistakes = puzzles.filter(game__player=player).exclude(attempts__player=player)
    return (
        puzzles.filter(id__in=unfinished).first()
        or mistakes.order_by("-game__created_at", "seq").first()
    )


def _fitting_puzzle(player: Player | None, rules: Rules) -> Puzzle | None:
    """The untried one nearest to their rating less its uncertainty, so a newcomer starts gently."""
    skill = skill_of(player, rules.id)
    aim = skill.mu - skill.sigma
    untried = Puzzle.objects.filter(variant=rules.id, game=None)
    if player:
        untried = untried.exclude(attempts__player=player)
    nearest = (
        untried.filter(mu__gte=aim).order_by("mu", "id").first(),
        untried.filter(mu__lt=aim).order_by("-mu", "id").first(),
    )
    return min(filter(None, nearest), key=lambda puzzle: abs(puzzle.mu - aim), default=None)


def read_moves(written: str) -> list[Move]:
    if len(words := written.split()) > MOST_MOVES:
        raise Refusal(_("A puzzle takes %(n)s moves at most.") % {"n": MOST_MOVES})
    try:
        return [parse_move(word) for word in words]
    except MalformedMove as error:
        raise Refusal(str(error)) from None


def play(player: Player, puzzle: Puzzle, moves: Sequence[Move]) -> Judgement:
    """Judges all of the player's moves so far, so a request that is sent twice counts once.

    They must go on from those that are stored. Once the attempt has ended, any line is judged and
    nothing is stored.
    """
    MOVES.spend(player.id)
    if not moves:
        raise Refusal(_("There is no move to judge."))
    try:
        judgement = judge(puzzle.position, puzzle.book, moves)
    except IllegalMove as error:
        raise Refusal(str(error)) from None
    with transaction.atomic():
        attempt = _locked_attempt(player, puzzle)
        if attempt.solved is None:
            stored = read_moves(attempt.moves)
            if list(moves[: len(stored)]) != stored:
                raise Conflict(_("You have made other moves in this puzzle, and there is no undo."))
            attempt.moves = " ".join(map(str, moves))
            if judgement.status is not Status.PLAYING:
                _end(attempt, puzzle, judgement.status is Status.SOLVED)
            attempt.save()
    return judgement


def give_up(player: Player, puzzle: Puzzle) -> None:
    """It counts as a miss, unless the attempt has already ended."""
    MOVES.spend(player.id)
    with transaction.atomic():
        attempt = _locked_attempt(player, puzzle)
        if attempt.solved is None:
            _end(attempt, puzzle, solved=False)
            attempt.save()


def _locked_attempt(player: Player, puzzle: Puzzle) -> PuzzleAttempt:
    return PuzzleAttempt.objects.select_for_update().get_or_create(player=player, puzzle=puzzle)[0]


def _end(attempt: PuzzleAttempt, puzzle: Puzzle, solved: bool) -> None:
    """Rates it as a race between the player and the puzzle, unless it was their own mistake."""
    attempt.solved = solved
    if puzzle.game_id:
        return
    rating, _ = PuzzleRating.objects.select_for_update().get_or_create(
        player_id=attempt.player_id, variant=puzzle.variant
    )
    rival = Puzzle.objects.select_for_update(no_key=True).defer("book").get(id=puzzle.id)
    skills = after_race([rating.skill, rival.skill], [1, 2] if solved else [2, 1])
    attempt.rating_change = skills[0].value - rating.skill.value
    for rated, skill in zip((rating, rival), skills, strict=True):
        rated.mu, rated.sigma, rated.tries = skill.mu, skill.sigma, rated.tries + 1
        rated.save(update_fields=["mu", "sigma", "tries"])


def move_puzzles_to_account(guest: Player, account: Player) -> None:
    """Where both have tried a puzzle, or have a rating in a game, the account's stands."""
    tried, rated = (
        account.puzzle_attempts.values("puzzle"),
        account.puzzle_ratings.values("variant"),
    )
    guest.puzzle_attempts.exclude(puzzle__in=tried).update(player=account)
    guest.puzzle_ratings.exclude(variant__in=rated).update(player=account)
