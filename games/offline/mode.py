from games.play.modes import Mode

MODE = Mode("offline", "Offline practice")
