from functools import cache

from servestatic.storage import CompressedStaticFilesStorage


class StaticFiles(CompressedStaticFilesStorage):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.url = cache(super().url)  # A table's page asks for dozens, and they never change.
