"""Each folder of `locale/` is a language. They are compiled here, so no site needs gettext."""

from hashlib import sha256
from pathlib import Path

import polib
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language
from filelock import FileLock

SOURCES = Path(__file__).with_name("locale")
_FILES = sorted(SOURCES.glob("*/LC_MESSAGES/*.po"))
VERSION = sha256(b"".join(file.read_bytes() for file in _FILES)).hexdigest()[:10]


def languages() -> list[tuple[str, str]]:
    """Each under its own name for itself."""
    codes = dict.fromkeys(["en", *(to_language(file.parts[-3]) for file in _FILES)])
    return [(code, str(LANG_INFO[code]["name_local"])) for code in codes]


def compile_into(cache: Path) -> Path:
    """Once for each version of the catalogues. Gives the folder that they are in."""
    done = (folder := cache / VERSION) / "done"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        for file in [] if done.exists() else _FILES:
            compiled = folder / file.relative_to(SOURCES).with_suffix(".mo")
            compiled.parent.mkdir(parents=True, exist_ok=True)
            polib.pofile(str(file)).save_as_mofile(str(compiled))
        done.touch()
    return folder
