from games.leaderboards.results import performances_on as entries_on

__all__ = ["entries_on"]
