from django.db import InterfaceError, OperationalError

# The database is away, full or busy. Nothing was stored, and the same work may succeed later.
OUTAGE = (OperationalError, InterfaceError)
