"""The site's own settings, in a scratch folder. TEST_ON=postgres moves them to PostgreSQL."""

import atexit
import gc
import os
import shutil
import tempfile

from tests.servers import free_port

gc.set_threshold(50_000)  # As the `solitaire` command does, and for the same reason.

ON_POSTGRES = os.environ.get("TEST_ON") == "postgres"

for name in list(os.environ):
    if name.startswith("SOLITAIRE_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["SECRET_KEY"] = "a secret that the tests share with the servers they start, and no more"
os.environ["SOLITAIRE_DATA_DIR"] = tempfile.mkdtemp(prefix="solitaire-test-")
atexit.register(shutil.rmtree, os.environ["SOLITAIRE_DATA_DIR"], ignore_errors=True)
# Playwright's synchronous API keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{free_port()}/postgres"

from solitaire_site.settings import *  # noqa: E402, F403
from solitaire_site.settings import DATA_DIR, DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
PASSWORD_HASHERS = ["tests.hashers.Quick"]
if ON_POSTGRES:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 30  # For tests with many threads.
else:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
