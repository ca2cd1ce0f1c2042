from games.tournaments.services.lifecycle import pause_tournaments as pause_tournaments
