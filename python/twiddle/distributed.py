"""Transforms, filters and spectra of signals that no row, device or executor can hold.

A signal is a DataFrame with the columns ``block``, from 0 to B - 1, and ``x``, equally long
pieces. Each function gives what the row function would give on the whole signal. The input is read
more than once, so cache a costly one.

A function with the parameter ``by`` takes many recordings at once. It names the columns that tell
them apart, which the result keeps. A recording's last block may be short.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, SupportsIndex

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, SparkSession

from twiddle._calls import from_scipy, per_row
from twiddle._literals import Array, plain
from twiddle._session import java_class
from twiddle.functions import Number, Window

__all__ = [
    "convolve",
    "fft",
    "ifft",
    "intt",
    "ntt",
    "overlap",
    "resample_poly",
    "sosfilt",
    "sosfiltfilt",
    "to_blocks",
    "to_blocks_by_time",
    "to_long_table",
    "welch",
]


def fft(blocks: DataFrame, n: int | None = None, norm: str | None = "backward") -> DataFrame:
    """The Fourier transform. An ``n`` must be a multiple of the blocks' length."""
    return _call("fft", blocks, _fft_options(blocks, n, norm))


def ifft(blocks: DataFrame, n: int | None = None, norm: str | None = "backward") -> DataFrame:
    """The inverse of ``fft``."""
    return _call("ifft", blocks, _fft_options(blocks, n, norm))


def ntt(
    blocks: DataFrame,
    modulus: int | str,
    root: int | str | None = None,
    shift: int | str = 1,
    negacyclic: bool = False,
    bit_reversed: bool = False,
) -> DataFrame:
    """The number-theoretic transform, with the options of the SQL function."""
    options = _ntt_options(blocks, root, shift, negacyclic, bit_reversed)
    return _call("ntt", blocks, str(modulus), options)


def intt(
    blocks: DataFrame,
    modulus: int | str,
    root: int | str | None = None,
    shift: int | str = 1,
    negacyclic: bool = False,
    bit_reversed: bool = False,
) -> DataFrame:
    """The inverse of ``ntt`` under the same options."""
    options = _ntt_options(blocks, root, shift, negacyclic, bit_reversed)
    return _call("intt", blocks, str(modulus), options)


def convolve(a: DataFrame, b: DataFrame, modulus: int | str | None = None) -> DataFrame:
    """The full linear convolution, modulo a prime if one is given, in blocks as long as a's."""
    return _call("convolve", a, b, *([] if modulus is None else [str(modulus)]))


def to_blocks(table: DataFrame, block_length: int, by: str | Sequence[str] = ()) -> DataFrame:
    """Blocks from a table with the columns ``index``, counting from 0, and ``value``."""
    return _call("toBlocks", table, _whole("block_length", block_length), _names(table, by))


def to_blocks_by_time(
    table: DataFrame,
    t: Column | str,
    v: Column | str,
    fs: Number,
    block_length: int,
    by: str | Sequence[str] = (),
    gaps: str | None = "error",
    max_gap: SupportsIndex | None = None,
    duplicates: str | None = "error",
    sequence: Column | str | None = None,
) -> DataFrame:
    """The samples that ``collect_signal`` makes of timed readings, in blocks.

    The column ``t0`` has the time of each block's first sample, counted at ``fs`` from the first
    reading. ``fs`` is a number, or a column that has one value for each recording.
    """
    options = _with(
        java_class(table.sparkSession, "dev.twiddle.spark.ReadingOptions").defaults(),
        Gaps=gaps,
        MaxGap=None if max_gap is None else _whole("max_gap", max_gap),
        Duplicates=duplicates,
        Sequence=None if sequence is None else per_row(sequence)[0],
    )
    columns = per_row(t, v, fs)
    length = _whole("block_length", block_length)
    return _call("toBlocksByTime", table, *columns, length, options, _names(table, by))


def to_long_table(blocks: DataFrame, by: str | Sequence[str] = ()) -> DataFrame:
    """The reverse of ``to_blocks``."""
    return _call("toLongTable", blocks, _names(blocks, by))


def overlap(blocks: DataFrame, before: int, after: int, by: str | Sequence[str] = ()) -> DataFrame:
    """Each block with up to this many of its neighbours' samples.

    The columns ``before`` and ``after`` count those that it got, which are fewer near the ends.
    """
    counts = _whole("before", before), _whole("after", after)
    return _call("overlap", blocks, *counts, _names(blocks, by))


def welch(
    blocks: DataFrame,
    fs: Number = 1.0,
    window: Window = "hann",
    nperseg: SupportsIndex | None = None,
    noverlap: SupportsIndex | None = None,
    nfft: SupportsIndex | None = None,
    detrend: str | Literal[False] | None = "constant",
    scaling: str | None = "density",
    average: str | None = "mean",
    by: str | Sequence[str] = (),
) -> DataFrame:
    """One row for each recording, with its power spectrum in the column ``spectrum``.

    ``fs`` is a number, or a column that has one value for each recording. The average must be the
    mean.
    """
    spark = blocks.sparkSession
    taper = from_scipy("window", window)
    options = _with(
        java_class(spark, "dev.twiddle.SegmentOptions").defaults(),
        Window=taper if taper is None or isinstance(taper, str) else _doubles(spark, taper),
        Nperseg=from_scipy("nperseg", nperseg),
        Noverlap=from_scipy("noverlap", noverlap),
        Nfft=from_scipy("nfft", nfft),
        Detrend=_choice(spark, "Detrend", from_scipy("detrend", detrend)),
        Scaling=_choice(spark, "Scaling", scaling),
        Average=_choice(spark, "Average", average),
    )
    return _call("welch", blocks, *per_row(fs), options, _names(blocks, by))


def sosfilt(
    sos: Sequence[Sequence[float]] | Array | Column,
    blocks: DataFrame,
    initial: str | None = "zero",
    by: str | Sequence[str] = (),
) -> DataFrame:
    """Filters each recording with second-order sections, in blocks as long as the input's.

    ``sos`` is scipy's, or a constant column such as ``butter`` gives. ``initial`` is ``zero``, or
    ``steady`` to start as if the first sample had always been there.
    """
    spark = blocks.sparkSession
    start = _choice(spark, "Initial", "zero" if initial is None else initial)
    return _call("sosfilt", _sections(spark, sos), blocks, start, _names(blocks, by))


def sosfiltfilt(
    sos: Sequence[Sequence[float]] | Array | Column, blocks: DataFrame, by: str | Sequence[str] = ()
) -> DataFrame:
    """As ``sosfilt``, but forward and then backward, for no delay."""
    return _call("sosfiltfilt", _sections(blocks.sparkSession, sos), blocks, _names(blocks, by))


def resample_poly(blocks: DataFrame, up: int, down: int, by: str | Sequence[str] = ()) -> DataFrame:
    """Changes each recording's sample rate by the factor ``up / down``.

    The length of its blocks changes by that factor too, and is rounded up.
    """
    return _call("resamplePoly", blocks, _whole("up", up), _whole("down", down), _names(blocks, by))


def _whole(name: str, number: object) -> int:
    """An int for Java. It may be given as a whole float, as a multiple of a sample rate is."""
    value = plain(number)
    if not isinstance(value, (int, float, Decimal)) or not -(2**31) < value < 2**31 or value % 1:
        raise ValueError(
            f"{name} must be a whole number below 2^31, which all recordings share,"
            f" but is {value!r}"
        )
    return int(value)


def _sections(spark: SparkSession, sos: Any) -> Any:
    try:
        rows = (
            spark.range(0, 1, 1, 1).select().select(sos).collect()[0][0]
            if isinstance(sos, Column)
            else plain(sos)
        )
    except AnalysisException as cause:
        raise ValueError(f"sos must be a constant, which all recordings share: {cause}") from cause
    if not isinstance(rows, Sequence) or not all(isinstance(plain(row), Sequence) for row in rows):
        raise ValueError("sos must have a row of six coefficients for each section")
    gateway: Any = spark.sparkContext._gateway
    return _array(spark, gateway.jvm.double, [_doubles(spark, row) for row in rows], 0)


def _call(method: str, *arguments: object) -> DataFrame:
    spark = next(each for each in arguments if isinstance(each, DataFrame)).sparkSession
    function = getattr(java_class(spark, "dev.twiddle.spark.Distributed"), method)
    return DataFrame(function(*map(_to_java, arguments)), spark)


def _to_java(value: object) -> object:
    if isinstance(value, DataFrame):
        return value._jdf
    return value._jc if isinstance(value, Column) else plain(value)


def _with(options: Any, **values: object) -> Any:
    """Java's options after a call of ``withName`` for each value that is not None."""
    for name, value in values.items():
        if value is not None:
            options = getattr(options, f"with{name}")(_to_java(value))
    return options


def _choice(spark: SparkSession, enum: str, name: object) -> Any:
    """A constant of one of Twiddle's enums, by its name in any letter case."""
    if name is None:
        return None
    constants = java_class(spark, f"dev.twiddle.{enum}").values()
    choices = {each.name().lower(): each for each in constants}
    if str(name).lower() not in choices:
        *others, last = choices
        raise ValueError(f"{enum.lower()} must be {', '.join(others)} or {last}, but is {name!r}")
    return choices[str(name).lower()]


def _names(table: DataFrame, by: str | Sequence[str]) -> Any:
    names = [by] if isinstance(by, (str, Column)) else list(by)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"by must be the names of columns, but is {by!r}")
    spark = table.sparkSession
    return _array(spark, java_class(spark, "java.lang.String"), names)


def _array(spark: SparkSession, element: Any, items: Sequence[object], *inner: int) -> Any:
    gateway: Any = spark.sparkContext._gateway
    array = gateway.new_array(element, len(items), *inner)
    array[:] = items
    return array


def _doubles(spark: SparkSession, numbers: Any) -> Any:
    """A Java array. It travels as bytes, since each element would cost a call to the JVM."""
    if isinstance(numbers, Column):
        raise TypeError("an array must be a list or numpy's here, but is a Column")
    items = plain(numbers)
    gateway: Any = spark.sparkContext._gateway
    array = gateway.new_array(gateway.jvm.double, len(items))
    packed = struct.pack(f">{len(items)}d", *items)
    java_class(spark, "java.nio.ByteBuffer").wrap(packed).asDoubleBuffer().get(array)
    return array


def _fft_options(blocks: DataFrame, n: int | None, norm: str | None) -> Any:
    spark = blocks.sparkSession
    options = java_class(spark, "dev.twiddle.FftOptions").defaults()
    return _with(options, Norm=_choice(spark, "Norm", norm), N=n)


def _ntt_options(
    blocks: DataFrame,
    root: int | str | None,
    shift: int | str,
    negacyclic: bool,
    bit_reversed: bool,
) -> Any:
    spark = blocks.sparkSession
    big = java_class(spark, "java.math.BigInteger")
    options = (
        java_class(spark, "dev.twiddle.NttOptions")
        .defaults()
        .withShift(big(str(shift)))
        .withNegacyclic(negacyclic)
        .withBitReversed(bit_reversed)
    )
    return options if root is None else options.withRoot(big(str(root)))
