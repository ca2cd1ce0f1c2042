"""Short codes that people read out and type."""

import secrets

# No vowels, so that a code spells nothing, and no two signs that look alike.
_SIGNS = "BCDFGHJKMNPQRSTVWXYZ34679"


def new_code(length: int) -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(length))


def tidy_code(typed: str) -> str:
    """Takes any letter case, spaces and hyphens. Gives "" for what could be no code."""
    code = "".join(typed.upper().replace("-", "").split())
    return code if set(code) <= set(_SIGNS) else ""
