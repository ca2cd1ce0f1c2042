"""How the families' inner loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import config, njit, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Every loop here is a few piles or cards long, and runs slower as vector instructions.
config.LOOP_VECTORIZE = 0  # type: ignore[attr-defined]

# Kernels never allocate, so they can do without reference counting.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
}

# Numba's `int` keeps a small or unsigned type, and would compile a routine again for each.
wide = cast(Callable[[Any], int], np.int64)

lowest_bit = cast(Callable[[int], int], trailing_zeros)


@cache
def _digest(family: str) -> str:
    """Of this file, and of all that a family compiles."""
    paths = Path(__file__), *sorted((Path(__file__).parents[1] / family).rglob("*.py"))
    sources = (
        each for each in map(Path.read_bytes, paths) if b"@routine" in each or b"@kernel" in each
    )
    return sha256(b"".join(sources)).hexdigest()[:12]


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls, and keeps the machine code on disk."""
    # Numba checks its cache against the kernel's own file only, and would miss a change to a
    # routine in another. It names the cache after the function, so the name covers them all.
    function.__qualname__ += "_" + _digest(function.__module__.split(".")[2])
    compiled = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # With no folder to write to, each process compiles it anew.
        compiled.enable_caching()
    return cast(Function, compiled)


def routine(function: Function) -> Function:
    """Lets kernels call a function. It is compiled and cached as a part of them."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def _prefetch(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        to_read, keep_close, data = word(0), word(3), word(1)
        builder.call(function, [builder.inttoptr(arguments[0], pointer), to_read, keep_close, data])

    return types.void(address), emit


# Starts loading an address into the processor's cache, without waiting for it.
prefetch = cast(Callable[[Any], None], intrinsic(_prefetch))
