"""How the solver's inner loops are compiled."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counting.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}

_SOURCES = sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))

# Numba's `int` keeps a small or unsigned type, and would compile a routine again for each.
wide = cast(Callable[[Any], int], np.int64)


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls, and keeps the machine code on disk."""
    # Numba checks its cache against the kernel's own file only, and would miss a change to a
    # routine in another. It names the cache after the function, so the name covers them all.
    function.__qualname__ += "_" + _SOURCES.hexdigest()[:12]
    return cast(Function, njit(cache=True, **_OPTIONS)(function))


def routine(function: Function) -> Function:
    """Lets kernels call a function. It is compiled and cached as a part of them."""
    return cast(Function, register_jitable(**_OPTIONS)(function))
