"""Calls SQL functions by name and position, which works over Spark Connect too."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pyspark.sql import Column
from pyspark.sql.functions import call_function, col

from twiddle._literals import literal, plain

if TYPE_CHECKING:
    from typing import ParamSpec

    P = ParamSpec("P")

Arguments = Sequence[Column]


def sql_function(describe: Callable[P, Arguments]) -> Callable[P, Column]:
    """Turns a function that lists a call's arguments into the SQL function of its name."""
    return _calling(describe.__name__, describe)


def twin(function: Callable[P, Column]) -> Callable[P, Column]:
    """The ``try_`` twin of a function."""
    lenient = _calling(f"try_{function.__name__}", inspect.unwrap(function))
    lenient.__doc__ = f"As ``{function.__name__}``, but a bad row gives NULL."
    return lenient


def per_row(*values: object) -> list[Column]:
    """Arguments that may differ from row to row, where a string is a column's name."""
    return [col(value) if isinstance(value, str) else literal(value) for value in values]


def constants(*values: object) -> list[Column]:
    """Options, where a string is itself."""
    return [literal(value) for value in values]


def decimal(number: int | str | Column | None) -> object:
    """Spark's integers end at 64 bits, so larger ones travel as text."""
    # Spark Connect's columns are not always of the class Column.
    return number if number is None or hasattr(type(number), "alias") else str(number)


def from_scipy(parameter: str, value: Any) -> object:
    """An option as SQL spells it, where scipy or numpy spells it otherwise."""
    if parameter == "detrend" and (value is None or plain(value) is False):
        return "none"
    if parameter == "padtype" and value is None:
        return "none"
    if parameter == "window" and isinstance(value, tuple) and value and isinstance(value[0], str):
        name, *arguments = value
        return f"{name}({', '.join(map(str, arguments))})" if arguments else name
    if parameter == "dtype":
        # One of numpy's dtypes has a code such as ">i2", and a type such as int16 has its name.
        return value.__name__ if isinstance(value, type) else getattr(value, "str", value)
    if parameter in ("nperseg", "noverlap", "nfft") and isinstance(value, float):
        return int(value) if value.is_integer() else value
    return value


def from_librosa(function: str, parameter: str, value: Any) -> object:
    """An option as SQL spells it, where librosa spells it otherwise."""
    if parameter == "ref" and callable(value) and getattr(value, "__name__", "") in ("max", "amax"):
        return "max"
    if value is None and parameter == "top_db":
        return float("inf")
    if value is None and parameter == "norm" and function in ("melspectrogram", "mfcc"):
        return "none"
    return value


def _calling(name: str, describe: Callable[P, Arguments]) -> Callable[P, Column]:
    signature = inspect.signature(describe)

    def call(*args: P.args, **kwargs: P.kwargs) -> Column:
        bound = signature.bind(*args, **kwargs)
        for parameter, value in bound.arguments.items():
            bound.arguments[parameter] = from_librosa(
                describe.__name__, parameter, from_scipy(parameter, value)
            )
        return call_function(name, *describe(*bound.args, **bound.kwargs))

    wrapper: Any = functools.update_wrapper(call, describe)
    wrapper.__name__ = wrapper.__qualname__ = name
    wrapper.__signature__ = signature.replace(return_annotation="Column")
    return call
