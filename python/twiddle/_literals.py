"""Turns Python's, numpy's and pandas' values into constant columns, without importing either."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Protocol

from pyspark.sql import Column
from pyspark.sql.functions import array, call_function, lit, split

# Each element of a list costs several calls to the JVM, so longer lists travel as one text.
_LONGEST_PLAIN_LIST = 32

# The element types that numpy's names decide. For the others, the values do.
_SPARK_TYPES = {
    "int8": "tinyint",
    "int16": "smallint",
    "int32": "int",
    "int64": "bigint",
    "float32": "float",
    "complex64": "float",
}


class Array(Protocol):
    """An array or a scalar of numpy's, or a pandas Series."""

    def tolist(self) -> Any: ...


def plain(value: Any) -> Any:
    """A numpy value as Python's own number or list. Any other value is itself."""
    # A Column has every attribute, so this asks the class.
    return value.tolist() if hasattr(type(value), "tolist") else value


def literal(value: Any) -> Column:
    """A constant of the value's own precision. A complex number is an array of one element."""
    items = plain(value)
    if isinstance(items, complex):
        return _array([items], _spark_type([value]))
    if callable(items):
        raise TypeError(f"an argument must be a column or a constant, but one is {items!r}")
    if not _is_array(items):
        return lit(items)
    if _is_complex_matrix(items):
        return _complex(_parts(value, "real"), _parts(value, "imag"))
    if getattr(value, "ndim", 1) > 1:
        return array(*map(literal, value))
    if items is not value:
        return _array(list(items), _spark_type([value]))
    if set(map(type, items)) <= {int, float, complex}:
        return _array(list(items), None)
    return _array([plain(item) for item in items], _spark_type(items))


def _is_array(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes, bytearray))


def _is_complex_matrix(items: Sequence[Any]) -> bool:
    rows = takewhile(_is_array, map(plain, items))
    return _are_complex({type(plain(z)) for row in rows for z in row})


def _are_complex(kinds: set[type]) -> bool:
    return complex in kinds and kinds <= {int, float, complex}


def _parts(matrix: Any, part: str) -> Column:
    """The real or the imaginary parts of a matrix, in its own precision."""
    rows = ([float(getattr(z, part)) for z in plain(row)] for row in matrix)
    element = _spark_type(matrix)
    return array(*(_array(row, element) for row in rows))


def _complex(re: Column, im: Column) -> Column:
    return call_function("named_struct", lit("re"), re, lit("im"), im)


def _spark_type(values: Sequence[Any]) -> str | None:
    """The type that numpy gives all of these values, if there is one."""
    dtypes = {value.dtype if hasattr(type(value), "dtype") else "" for value in values}
    types = {str(dtype).lower() for dtype in dtypes}
    return _SPARK_TYPES.get(types.pop()) if len(types) == 1 else None


def _array(items: list[Any], element: str | None) -> Column:
    kinds = set(map(type, items))
    if _are_complex(kinds):
        re = _array([float(z.real) for z in items], element)
        im = _array([float(z.imag) for z in items], element)
        return _complex(re, im)
    if element and not items:
        return array().cast(f"array<{element}>")
    if kinds == {int}:
        element = _integer_type(min(items), max(items), element)
    elif kinds in ({float}, {int, float}):
        element = element or "double"
    else:
        # Spark's analysis accepts the rest or says why not.
        return array(*map(literal, items))
    if len(items) <= _LONGEST_PLAIN_LIST and element in ("int", "double"):
        return lit(items if element == "int" else [float(item) for item in items])
    return split(lit(",".join(map(repr, items))), ",").cast(f"array<{element}>")


def _integer_type(least: int, greatest: int, given: str | None) -> str:
    if least < -(2**63) or greatest >= 2**63:
        raise ValueError(
            f"an array's integers must fit Spark's bigint, but run from {least} to {greatest}"
        )
    return given or ("int" if least >= -(2**31) and greatest < 2**31 else "bigint")
