"""Django's command, which here also finds the words in each family's lessons and advice."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

WORDY = ("title", "idea", "result", "tagline", "winnable", "evidence", "tips")


def words_in(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        yield from (words for name in value for words in words_in(value[name], name))
    elif isinstance(value, list):
        yield from (words for each in value for words in words_in(each, key))
    elif key == "moves":
        yield from value.split(" ", 1)[1:]
    elif key in WORDY:
        yield value


class BuildFile(makemessages.BuildFile):
    def preprocess(self) -> None:
        if not self.path.endswith(("lessons.toml", "advice.toml")):
            return super().preprocess()
        found = words_in(tomllib.loads(Path(self.path).read_text(encoding="utf-8")))
        Path(self.work_path).write_text("".join(f"_({each!r})\n" for each in found), "utf-8")


class Command(makemessages.Command):
    build_file_class = BuildFile

    def handle(self, *args: Any, **options: Any) -> None:
        if options["domain"] == "django":
            options["extensions"] = options["extensions"] or ["html", "txt", "py", "toml"]
        super().handle(*args, **options)
