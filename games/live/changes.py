"""Rows that are changed in memory under a lock, and then stored together."""

from collections.abc import Iterable
from typing import Any, Self

from django.db import models


class Tracked(models.Model):
    """It knows which of its fields differ from what is stored."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        return super().from_db(*args, **kwargs).as_stored()

    def as_stored(self) -> Self:
        self._stored = vars(self).copy()
        return self

    def changes(self) -> dict[str, Any]:
        now, names = vars(self), (field.attname for field in self._meta.concrete_fields)
        return {name: now[name] for name in names if now[name] != self._stored[name]}


def save_changes(rows: Iterable[Tracked]) -> None:
    """For locked rows of one model. It takes one statement, or none."""
    changed = {row: changes for row in rows if (changes := row.changes())}
    if not changed:
        return
    first, *others = changed
    stored = type(first)._default_manager
    if all(changed[row] == changed[first] for row in others):
        stored.filter(pk__in=[row.pk for row in changed]).update(**changed[first])
    else:  # `bulk_update` builds an expression for each value, which costs far more.
        fields = {name for changes in changed.values() for name in changes}
        stored.bulk_create(
            changed, update_conflicts=True, unique_fields=["pk"], update_fields=fields
        )
    for row in changed:
        row.as_stored()
