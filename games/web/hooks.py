from collections.abc import Callable, Sequence
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Hook(Generic[P]):
    """Lets a lower app run the steps of higher ones. `solitaire_site/hooks.py` lists them all."""

    steps: Sequence[Callable[P, object]] = ()

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for step in self.steps:
            step(*args, **kwargs)


# The same for pages: the templates of higher apps that `{% slot "name" %}` includes.
slots: dict[str, list[str]] = {}
