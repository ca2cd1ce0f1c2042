from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.operations.setting_up import migrate


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)
