"""The arguments of the functions that take a formula."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyspark.sql import Column
from pyspark.sql.functions import call_function, lit

from twiddle._calls import per_row
from twiddle._literals import plain


def formula_text(formula: str, operands: Sequence[object], named: Mapping[str, object]) -> str:
    """The formula as SQL takes it, in which the names of the keywords stand before an arrow."""
    if not named:
        return formula
    if operands or "->" in formula:
        raise TypeError(
            "operands are given either all by position, as in ('(x, k) -> k * x', 'samples', 2),"
            " or all by keyword with no arrow, as in ('k * x', x='samples', k=2)"
        )
    return f"({', '.join(named)}) -> {formula}"


def formula_operands(*values: object) -> list[Column]:
    """Operands, where a string is a column's name and a complex number is a scalar."""
    return [_operand(value) for value in values]


def exact_operands(*values: object) -> list[Column]:
    """Operands over residues. An integer that a bigint could misstate travels as text."""
    numbers = map(plain, values)
    return [
        lit(str(number))
        if isinstance(number, int) and not -(2**31) <= number < 2**63
        else per_row(value)[0]
        for value, number in zip(values, numbers)
    ]


def _operand(value: object) -> Column:
    number = plain(value)
    if isinstance(number, complex):
        return call_function(
            "named_struct", lit("re"), lit(number.real), lit("im"), lit(number.imag)
        )
    if isinstance(number, int) and not -(2**63) <= number < 2**63:
        # Such a literal in the formula's text is a double too.
        return lit(float(number))
    return per_row(value)[0]
