from games.play.modes import Mode

MODE = Mode("daily", "Daily", has_boards=True, pauses_alone=True)
