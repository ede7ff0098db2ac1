"""dev/test puts the built jar on PYTHONPATH, so these tests import the package from it."""

import os
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

import twiddle

ROOT = Path(__file__).parents[2]
SKIPPED = ROOT / "target" / "skipped-tests"

# These tests are too short for the optimising compiler to pay.
os.environ["SPARK_SUBMIT_OPTS"] = f'-XX:TieredStopAtLevel=1 "@{ROOT}/dev/test-jvm.options"'


def pytest_addoption(parser):
    parser.addoption("--librosa", action="store_true", help="check the audio functions by librosa")


def pytest_terminal_summary(terminalreporter):
    """Lists the skipped tests for dev/test, which fails on them in CI."""
    for report in terminalreporter.getreports("skipped"):
        SKIPPED.parent.mkdir(exist_ok=True)
        with SKIPPED.open("a") as file:
            print(f"{report.nodeid}: {report.longrepr[2]}", file=file)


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
