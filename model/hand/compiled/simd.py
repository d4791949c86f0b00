"""Sixteen 32-bit lanes as one Numba value.

Numba widens scalar integers to 64 bits and vectorises a loop only when it can prove it safe.
These types are LLVM vectors from the start, so a kernel reads like scalar code and compiles to
whatever vector instructions the CPU has. Integers mix freely with vectors; arithmetic is
unsigned and wraps; a comparison gives a mask for `where`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 16

_I32 = ir.IntType(32)
_WORDS = ir.VectorType(_I32, WIDTH)
_BITS = ir.VectorType(ir.IntType(1), WIDTH)


class VectorType(types.Type):
    pass


class MaskType(types.Type):
    pass


vector, mask = VectorType("vector"), MaskType("mask")
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _WORDS))
register_model(MaskType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BITS))


def _spread(builder: Any, scalar: Any) -> Any:
    one = builder.insert_element(ir.VectorType(scalar.type, WIDTH)(ir.Undefined), scalar, _I32(0))
    return builder.shuffle_vector(one, one, _WORDS([0] * WIDTH))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind in (vector, mask):
        return value
    return _spread(builder, context.cast(builder, value, kind, types.uint32))


def _define(function: Any, operand: Any, result: Any, emit: Callable[..., Any]) -> None:
    """Give a Python operator a meaning for operands of type `operand`."""

    def typer(left: Any, right: Any) -> Any:
        fits = right == operand or (operand == vector and isinstance(right, types.Integer))
        return result if left == operand and fits else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, args[0], _as_vector(context, builder, args[1], signature.args[1]))

    type_callable(function)(lambda context: typer)
    lower_builtin(function, operand, types.Any)(lower)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.icmp_unsigned(symbol, left, right)


_LOGIC = {"and": "and_", "or": "or_", "xor": "xor"}
_ARITHMETIC = {"add": "add", "sub": "sub", "mul": "mul", "lshift": "shl", "rshift": "lshr"}
for _kind, _operators in (vector, _LOGIC | _ARITHMETIC), (mask, _LOGIC):
    for _name, _method in _operators.items():
        for _form in f"__{_name}__", f"__i{_name}__":
            _define(getattr(operator, _form), _kind, _kind, getattr(ir.IRBuilder, _method))
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "gt": ">"}.items():
    _define(getattr(operator, _name), vector, mask, _comparison(_symbol))

type_callable(operator.invert)(lambda context: lambda value: mask if value == mask else None)
lower_builtin(operator.invert, mask)(lambda context, builder, _, args: builder.not_(args[0]))


@intrinsic
def splat(typing: Any, value: Any) -> Any:
    """The same integer in every lane."""
    return vector(value), lambda context, builder, _, args: _as_vector(
        context, builder, args[0], value
    )


@intrinsic
def where(typing: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        typed = zip(args, signature.args, strict=True)
        return builder.select(*(_as_vector(context, builder, *each) for each in typed))

    return vector(mask, chosen, otherwise), emit


@intrinsic
def any_lane(typing: Any, condition: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), emit


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    if kind.dtype != types.uint32 or kind.layout != "C":
        raise TypeError("vectors move only to and from contiguous uint32 arrays")
    data = context.make_array(kind)(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _WORDS.as_pointer()), [args[1]])


@intrinsic
def load(typing: Any, array: Any, row: Any) -> Any:
    """A row of an array that is `WIDTH` wide."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row(context, builder, signature, args), align=4)

    return vector(array, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row(context, builder, signature, args), align=4)
        return context.get_dummy_value()

    return types.none(array, types.intp, vector), emit
