from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.web import rows


class SessionStore(db.SessionStore):
    """Read by plain SQL, as every page needs it. Sessions are signed with the class's name."""

    def load(self) -> dict[str, Any]:
        current = "session_key = %s AND expire_date > %s"
        stored = rows.first(Session, current, self.session_key, timezone.now())
        return self.decode(stored.session_data) if stored else super().load()
