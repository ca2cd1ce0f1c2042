from django.utils.translation import gettext_noop

from games.play.modes import Mode

MODE = Mode("practice", gettext_noop("Practice"))
