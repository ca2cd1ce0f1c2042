from games.play.modes import Mode

MODE = Mode("practice", "Practice")
