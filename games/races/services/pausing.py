from games.races.services.lifecycle import pause_races as pause_races
