"""The site as one ASGI application."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
django.setup(set_prefix=False)

# This imports models, so it comes after Django has been set up.
from solitaire_site.routing import site  # noqa: E402

application = site()
