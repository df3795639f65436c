"""Let a loop that jumps about in a large array ask for an item some steps before it reads it."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

AHEAD = 16
"""Steps, in which memory has time to answer."""


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        item = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        address, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        reading, all_levels, data = number(0), number(3), number(1)
        builder.call(hint, [builder.bitcast(item, address), reading, all_levels, data])

    return types.void(array, types.int64), generate


prefetch: Any = intrinsic(_prefetch)
"""`prefetch(array, index)` fetches an item into the processor's cache. Any index is safe."""
