"""The element-wise aggregates against numpy's reductions along the first axis."""

import numpy as np
import pytest
from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException

from twiddle import functions

REDUCTIONS = {
    "sum": np.sum,
    "avg": np.mean,
    "min": np.min,
    "max": np.max,
    "stddev": lambda rows, axis: np.std(rows, axis, ddof=1),
    "median": np.median,
}
ARRAY = "array<double>"
MATRIX = "array<array<double>>"
COMPLEX = f"struct<re:{ARRAY},im:{ARRAY}>"

# Each form of row, and the type of its aggregates.
FORMS = {
    "x": ARRAY,
    "CAST(x AS array<float>)": ARRAY,
    "CAST(x AS array<decimal(9, 3)>)": ARRAY,
    "array(id, -id)": ARRAY,
    "m": MATRIX,
    "welch(x, 100, nperseg => 4)": f"struct<freq:{ARRAY},power:{ARRAY}>",
    "periodogram(CAST(m AS array<array<float>>))": f"struct<freq:{ARRAY},power:{MATRIX}>",
    "rfft(x)": COMPLEX,
    "rfft(CAST(m AS array<array<float>>))": f"struct<re:{MATRIX},im:{MATRIX}>",
    "csd(x, reverse(x), nperseg => 4)": f"struct<freq:{ARRAY},power:{COMPLEX}>",
}


def numbers(value):
    value = getattr(value, "power", value)
    if hasattr(value, "re"):
        return np.array(value.re) + 1j * np.array(value.im)
    return np.array(value, dtype=float)


def test_each_aggregate_of_each_form_equals_numpy(spark):
    table = (
        spark.range(0, 21, 1, 2)
        .selectExpr(
            "id", "IF(id = 4, NULL, transform(sequence(1, 9), i -> sin(i * i + id * id))) x"
        )
        .selectExpr("*", "IF(id = 4, NULL, array(x, reverse(x))) m")
        .selectExpr(*[f"{form} AS c{i}" for i, form in enumerate(FORMS)])
        .localCheckpoint()
    )
    cases = [
        (column, result_type, name)
        for column, result_type in zip(table.columns, FORMS.values())
        for name in (("sum", "avg") if "im:" in result_type else REDUCTIONS)
    ]
    query = table.select(*[getattr(functions, f"elementwise_{n}")(c) for c, _, n in cases])
    rows = table.collect()

    assert [each for _, each in query.dtypes] == [each for _, each, _ in cases]
    for (column, _, name), result in zip(cases, query.head()):
        given = [row[column] for row in rows if row[column] is not None]
        expected = REDUCTIONS[name](np.array([numbers(each) for each in given]), axis=0)
        assert numbers(result).shape == expected.shape
        assert np.linalg.norm(numbers(result) - expected) <= 4e-15 * np.linalg.norm(expected)
        assert getattr(result, "freq", None) == getattr(given[0], "freq", None)


def test_too_few_rows_give_null(spark):
    calls = ["elementwise_sum(NULL)", "elementwise_stddev(array(id))", "elementwise_avg(array(id))"]
    query = spark.range(0, 1, 1, 1).selectExpr(*calls)
    assert query.columns == calls
    assert query.head() == (None, None, [0])


@pytest.mark.parametrize("x", ["id", "array('a')", "fft(array(id))"])
def test_a_wrong_type_fails_the_analysis(spark, x):
    with pytest.raises(AnalysisException, match="a matrix or a spectrum of real numbers, but"):
        spark.range(1).selectExpr(f"elementwise_max({x})")


@pytest.mark.parametrize(
    ("x", "partitions", "message"),
    [
        ("sequence(0, id + 1)", 1, "one shape, but one has 2 elements and another 3"),
        ("array_repeat(sequence(id, 1), int(id) + 1)", 2, "1 by 2 elements and another 2 by 1"),
        ("periodogram(array(1, 2), id + 1)", 1, r"bin 1 .* at 0.5 in one and at 1.0 in another"),
        ("named_struct('freq', array(1), 'power', array(1, 2))", 1, "freq has length 1, but power"),
        ("array(id, NULL)", 1, r"element 1 \(counting from 0\) is NULL"),
        ("array()", 1, "the array is empty"),
    ],
)
def test_a_bad_group_names_its_cause(spark, x, partitions, message):
    with pytest.raises(Py4JJavaError, match="BadRowException: elementwise_avg: .*" + message):
        spark.range(0, 2, 1, partitions).selectExpr(f"elementwise_avg({x})").collect()
