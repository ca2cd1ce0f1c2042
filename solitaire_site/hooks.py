"""Where lower apps reach higher ones: the steps that follow an event, and the parts of a page."""

from games.accounts.emails import ask_to_confirm
from games.coach.consumers import answer_hint
from games.daily.notices import tell_of_unranked_attempts
from games.daily.services import (
    after_review,
    after_start,
    list_open_attempts,
    move_attempts_to_account,
)
from games.fairplay.previews import note_origin
from games.fairplay.services import (
    queue_earlier_games,
    queue_examinations,
    queue_merged_games,
    queue_race_examinations,
)
from games.friends.services.challenges import send_recordings
from games.friends.services.following import blocks_among
from games.friends.services.records import move_friends_to_account
from games.leaderboards.leagues.services import move_memberships_to_account
from games.leaderboards.updates import queue_ratings, queue_results, queue_update
from games.lessons.services import move_known_games_to_account
from games.pages.services import move_feedback_to_account
from games.play.consumers import handlers
from games.play.endings import after_games, tell_modes
from games.play.services import after_new_game, move_games_to_account
from games.players.forms import after_sign_up_form
from games.players.services import (
    after_admin_edit,
    after_becoming_bot,
    after_rename,
    after_sign_up,
    before_merge,
    on_merge,
)
from games.players.table_settings.services import keep_device_settings
from games.progress.updates import (
    move_progress_to_account,
    queue_games,
    queue_games_left_for,
    queue_games_of,
    queue_racers,
)
from games.puzzles.services import move_puzzles_to_account
from games.races.consumers.reactions import answer_reaction
from games.races.services.lifecycle import after_race
from games.races.services.queueing import kept_apart, move_to_bots_queue
from games.races.services.seating import announce_name, move_seats_to_account
from games.races.views.lobby import other_codes
from games.tournaments.services.accounts import move_entries_to_account, update_entries
from games.tournaments.services.codes import page_of_code
from games.tournaments.services.lifecycle import advance_after_race
from games.web.hooks import slots

after_new_game.steps = [queue_games_left_for]

after_start.steps = [note_origin]

after_games.steps = [tell_modes, send_recordings, queue_results, queue_games, queue_examinations]

after_race.steps = [advance_after_race, queue_ratings, queue_racers, queue_race_examinations]

after_review.steps = [queue_update, queue_games_of]

after_admin_edit.steps = [announce_name, update_entries, queue_update, queue_games_of]

after_rename.steps = [announce_name, update_entries]

after_becoming_bot.steps = [move_to_bots_queue, announce_name, update_entries, queue_update]

after_sign_up.steps = [list_open_attempts, queue_earlier_games, queue_update]

after_sign_up_form.steps = [keep_device_settings, ask_to_confirm]

before_merge.steps = [tell_of_unranked_attempts]

on_merge.steps = [
    move_entries_to_account,
    move_progress_to_account,
    move_games_to_account,
    move_attempts_to_account,
    move_seats_to_account,
    move_memberships_to_account,
    move_friends_to_account,
    move_feedback_to_account,
    move_known_games_to_account,
    move_puzzles_to_account,
    queue_merged_games,
    queue_update,
]

handlers["hint"] = answer_hint
handlers["react"] = answer_reaction

other_codes.append(page_of_code)
kept_apart.append(blocks_among)

slots.update(
    board_filter=["friends/board_filter.html"],
    challenge_button=["races/challenge_button.html"],
    daily_lane=["leaderboards/daily_lane.html"],
    daily_leaders=["leaderboards/daily_leaders.html"],
    daily_result=["leaderboards/daily_result.html"],
    daily_turnout=["leaderboards/daily_turnout.html"],
    every_page=["friends/page_part.html", "offline/page_part.html", "races/search.html"],
    follow=["friends/follow.html"],
    follow_racers=["friends/racers_part.html"],
    hint=["coach/hint.html"],
    practice_result=["friends/recording_part.html"],
    profile_actions=["friends/profile_part.html"],
    league_tournaments=["tournaments/league.html"],
    own_replay=["races/rematch_notice.html"],
    podiums=["tournaments/podiums.html"],
    race_tournaments=["tournaments/on_race_page.html"],
    race_waiting=["races/waiting.html"],
    result_news=["progress/news.html"],
    review=["coach/review.html"],
)
