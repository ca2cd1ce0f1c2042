"""The `solitaire` command."""

import gc
import os
import sys
from argparse import ArgumentParser
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These start faster without the site, and leave no data folder behind.
TOOLS = ("deal", "moves", "play", "solve")


def main() -> None:
    gc.set_threshold(50_000)  # Or a quarter of a start goes on collecting what imports make.
    # The settings depend on the data folder, so its option is read before Django sees the rest.
    parser = ArgumentParser(prog="solitaire", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    if options.data_dir:
        os.environ["SOLITAIRE_DATA_DIR"] = options.data_dir
    if arguments and arguments[0] in TOOLS:
        settings.configure(INSTALLED_APPS=["games.operations.tools"])
    else:
        os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
        try:
            import_module("solitaire_site.settings")
        except (ImproperlyConfigured, OSError) as error:
            sys.exit(f"Cannot start: {error}")
        # Numba caches the compiled solver here if the package is read-only. There may be no home.
        os.environ.setdefault("XDG_CACHE_HOME", str(settings.DATA_DIR / "cache"))
    execute_from_command_line([sys.argv[0], *arguments])
