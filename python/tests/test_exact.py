import numpy as np
import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql.functions import col, expr
from test_filters import computed

from twiddle.functions import intt, mod_eval, ntt, try_mod_eval

BN254 = 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001
GOLDILOCKS = 2**64 - 2**32 + 1


def test_a_product_in_a_residue_number_system_is_one_operator(spark: SparkSession) -> None:
    a, b, primes = [3, -1, 4], [2**40, 7], [17, 97, 2**61 - 2**21 + 1]
    limbs = spark.range(1).selectExpr(f"explode(array{tuple(primes)}) AS q")
    q = col("q")
    query = limbs.select(intt(mod_eval("a * b", q, a=ntt(a, q, n=4), b=ntt(b, q, n=4)), q))

    assert [row[0] for row in query.collect()] == [list(np.convolve(a, b) % p) for p in primes]
    assert query.dtypes[0][1] == "array<bigint>"
    assert query._jdf.queryExecution().executedPlan().toString().count("Twiddle") == 1


def test_operands_are_columns_lists_bytes_or_integers_of_any_size(spark: SparkSession) -> None:
    z = 2**200 + 1
    coefficients = b"".join(each.to_bytes(32, "big") for each in (5, BN254 - 1, 7))
    query = spark.range(3, 4).select(
        mod_eval("polyval(c, z)", "bn254", c=coefficients, z=z),
        mod_eval("(x, k) -> sum(x) * k", "goldilocks", np.array([1, 2]), -(2**40)),
        mod_eval("x[::-1] * k", modulus=10, x=[1, 2, 4], k="id"),
        try_mod_eval("1 / x", 10, x=[3, 5]),
    )

    assert [kind for _, kind in query.dtypes] == ["binary", "bigint", "array<int>", "array<int>"]
    wide, unsigned, small, bad = query.collect()[0]
    assert int.from_bytes(wide, "big") == (5 - z + 7 * z * z) % BN254
    assert unsigned % 2**64 == -3 * 2**40 % GOLDILOCKS
    assert (small, bad) == ([2, 6, 3], None)


def test_a_mistake_in_a_formula_is_pointed_at(spark: SparkSession) -> None:
    with pytest.raises(AnalysisException, match=r"mean 'cumsum'\?\n  x -> cumsun\(x\)\n {7}\^"):
        spark.range(1).select(mod_eval("x -> cumsun(x)", 7, [1]))
    with pytest.raises(TypeError, match="all by keyword"):
        mod_eval("x -> x * k", 7, [1], k=2)


@pytest.mark.parametrize(
    ("backend", "modulus"), [("jvm", "'goldilocks'"), ("jvm", "100"), ("opencl", "q")]
)
def test_an_empty_array_is_a_value_of_a_formula(spark, backend, modulus):
    expected = {
        "e": [],
        "a[5:]": [],
        "2 * e + e ** 3 - 1 / e": [],
        "cumsum(cumprod(roll(flip(e), 1)))": [],
        "polyval(a, e)": [],
        "arange(len(e))": [],
        "polyval(e, a)": [0, 0],
        "concatenate((e, a, e))": [1, 2],
        "a * prod(e) + sum(e)": [1, 2],
    }
    table = spark.sql("SELECT array(1L, 2L) a, CAST(array() AS array<bigint>) e, 97L q")
    calls = [f"try_mod_eval('(a, e) -> {text}', {modulus}, a, e)" for text in [*expected, "e[0]"]]

    *values, outside = computed(table.localCheckpoint(), backend, *map(expr, calls))[0]
    assert dict(zip(expected, values)) == expected
    assert outside is None
