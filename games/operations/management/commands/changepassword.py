from typing import Any

from django.contrib.auth.management.commands import changepassword

from games.operations.setting_up import migrate


class Command(changepassword.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)
