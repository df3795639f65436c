"""Array types, and the one way in which our loops are compiled.

Users wait for the compiler after installing. It is quick on scalar code, and takes seconds for a sort, a list
or an expression on arrays. So a loop fills arrays that its caller made, always of the same types.
"""

import hashlib
from collections.abc import Callable, Iterator
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Records = NDArray[Any]
"""A structured array. In a compiled loop, an item has its fields as attributes."""

_Loop = TypeVar("_Loop", bound=Callable[..., Any])


def compiled(loop: _Loop) -> _Loop:
    """Compile on first use, keep the machine code on disk, and let other threads run meanwhile."""
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True)(loop)  # type: ignore[call-overload]
    dispatcher._cache = _MachineCode(loop)  # type: ignore[no-untyped-call]
    return cast(_Loop, dispatcher)


def inner(step: _Loop) -> _Loop:
    """Let compiled loops call a function, which must make no array. Python still runs it as it is written."""
    return register_jitable(_nrt=False, no_cfunc_wrapper=True)(step)


class _MachineCode(FunctionCache):
    """Mends two faults of numba's cache: it watches only the loop's own file, and it loads the whole compiler."""

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        used = b"".join(_compiled_in(self._py_func.__code__, self._py_func.__globals__))
        return super()._index_key(sig, codegen), hashlib.sha256(used).digest()  # type: ignore[no-untyped-call]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


def _compiled_in(code: CodeType, names: dict[str, Any]) -> Iterator[bytes]:
    """Give the source of the functions that the code calls, and the constants that they all read."""
    yield Path(code.co_filename).read_bytes()
    for nested in code.co_consts:
        if isinstance(nested, CodeType):
            yield from _compiled_in(nested, names)
    for value in map(names.get, code.co_names):
        if isinstance(function := getattr(value, "py_func", value), FunctionType):
            yield from _compiled_in(function.__code__, function.__globals__)
        elif isinstance(value, np.ndarray):
            yield value.tobytes()
        elif not isinstance(value, ModuleType):
            yield repr(list(value) if isinstance(value, EnumType) else value).encode()
