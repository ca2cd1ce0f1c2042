from django.utils.translation import gettext_noop

from games.play.modes import Mode

MODE = Mode("daily", gettext_noop("Daily"), has_boards=True, pauses_alone=True)
