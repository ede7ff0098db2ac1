"""Adds Twiddle to a session."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import pyspark
from pyspark.sql import SparkSession

_PLUGIN = "dev.twiddle.spark.TwiddlePlugin"


def jar_path() -> str:
    """The jar for the installed PySpark, as ``spark-submit --jars`` takes it."""
    package = Path(__file__).parent
    if package.parent.is_file():
        return str(package.parent)  # This package was imported from the jar.
    line = "3.5" if pyspark.__version__.startswith("3.5.") else pyspark.__version__.split(".")[0]
    for jar in package.glob(f"jars/twiddle-spark-{line}_*.jar"):
        return str(jar)
    raise FileNotFoundError(
        f"{package} has no jar for PySpark {pyspark.__version__}; Twiddle needs 3.5 or 4"
    )


def configure(builder: SparkSession.Builder) -> SparkSession.Builder:
    """Adds the jar and the plugin to a builder, after any that it has.

    Under ``spark-submit`` the JVM has already started, so give it the jar with ``--jars`` or
    ``--packages``.
    """
    if "PYSPARK_GATEWAY_PORT" not in os.environ:
        _append(builder, "spark.jars", Path(jar_path()).absolute().as_uri())
    _append(builder, "spark.plugins", _PLUGIN)
    # A local Connect server replaces the builder's plugins with its own.
    _append(builder, "spark.sql.extensions", "dev.twiddle.spark.TwiddleExtensions")
    return builder


def register(spark: SparkSession) -> None:
    """Adds the functions to a running session that has the jar. A second call does no harm."""
    java_class(spark, "dev.twiddle.spark.Twiddle").register(spark._jsparkSession)


def java_class(spark: SparkSession, name: str) -> Any:
    """One of the jar's classes, in the driver's JVM."""
    if not isinstance(spark, SparkSession):
        raise NotImplementedError(
            "this needs the driver's JVM, which Spark Connect does not reach. "
            f"twiddle.functions works on a server that has spark.plugins={_PLUGIN}."
        )
    found = getattr(spark._jvm, name)
    if type(found).__name__ != "JavaClass":
        raise RuntimeError(
            "this session has no Twiddle jar: start it with twiddle.configure(builder), "
            "--jars or --packages"
        )
    return found


def _append(builder: SparkSession.Builder, key: str, item: str) -> None:
    items = [each for each in str(builder._options.get(key, "")).split(",") if each]
    builder.config(key, ",".join(dict.fromkeys([*items, item])))
