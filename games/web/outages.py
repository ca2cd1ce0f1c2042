from django.db import InterfaceError, InternalError, OperationalError

# The database is away, full or busy. Nothing was stored, and the same work may succeed later.
# PostgreSQL ends a transaction that idles too long with an InternalError.
OUTAGE = (OperationalError, InterfaceError, InternalError)
