from games.play.modes import Mode

MODE = Mode("sprint", "Sprint")
