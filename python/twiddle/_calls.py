"""Calls SQL functions by name and position, which works over Spark Connect too."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pyspark.sql import Column
from pyspark.sql.functions import call_function, col, lit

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
    return [col(value) if isinstance(value, str) else _literal(value) for value in values]


def constants(*values: object) -> list[Column]:
    """Options, where a string is itself."""
    return [_literal(value) for value in values]


def decimal(number: int | str | None) -> str | None:
    """Spark's integers end at 64 bits, so larger ones travel as text."""
    return None if number is None else str(number)


def _literal(value: object) -> Column:
    return lit(list(value) if isinstance(value, tuple) else value)


def _calling(name: str, describe: Callable[P, Arguments]) -> Callable[P, Column]:
    def call(*args: P.args, **kwargs: P.kwargs) -> Column:
        return call_function(name, *describe(*args, **kwargs))

    wrapper: Any = functools.update_wrapper(call, describe)
    wrapper.__name__ = wrapper.__qualname__ = name
    wrapper.__signature__ = inspect.signature(describe).replace(return_annotation="Column")
    return call
