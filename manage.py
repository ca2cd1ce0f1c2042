#!/usr/bin/env python
"""The same program as the `solitaire` command."""

from solitaire_site.cli import main

if __name__ == "__main__":
    main()
