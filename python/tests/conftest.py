"""dev/test puts the built jar on PYTHONPATH, so these tests import the package from it."""

import pytest
from pyspark.sql import SparkSession

import twiddle


@pytest.fixture(scope="session")
def spark():
    builder = (
        SparkSession.builder.master("local[2]")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "2")
    )
    session = twiddle.configure(builder).getOrCreate()
    yield session
    session.stop()
