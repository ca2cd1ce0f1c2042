"""The smallest mode, to copy: a deal to be won in three minutes.

The site does not include it. To try it in a clone, add "examples.sprint" to `MODES` in
solitaire_site/settings.py and open /sprint. tests/operations/test_new_mode.py does just that.
"""
