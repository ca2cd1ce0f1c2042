"""What the settings keep in the data folder, or derive from the files beside them."""

import secrets
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import django
from filelock import FileLock


def stored_secret(folder: Path) -> str:
    """The folder's secret, generated on first use."""
    file = folder / "secret"
    with FileLock(folder / "secret.lock"):
        if not file.exists():
            draft = file.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(48))
            draft.replace(file)
    return file.read_text().strip()


def site_tag(secret: str, database: object) -> str:
    """Short, the same in all of a site's processes, and no clue to the secret."""
    return sha256(f"{secret} {database}".encode()).hexdigest()[:8]


def static_version(apps: Path, catalogues: str) -> str:
    """A name that changes whenever any static file does, so that browsers may cache for ever."""
    digest = sha256(f"{django.__version__} {version('django-ninja')} {catalogues}".encode())
    for file in sorted(apps.glob("**/static/**/*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]
