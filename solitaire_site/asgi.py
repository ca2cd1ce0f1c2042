"""The site as one ASGI application."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
pages = get_asgi_application()

# These import models, so they come after Django has been set up.
from solitaire_site.routing import site  # noqa: E402

application = site(pages)
