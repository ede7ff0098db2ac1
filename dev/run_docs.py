"""Runs the code blocks of the manual, and compares their output with what the pages show.

Each page starts in an empty folder, with no variables, views or settings, and its blocks run in
order. A block inside an HTML comment runs too, which is how a page hides its setup.

python  The blocks of a page share their variables. A text block right after one is what it prints.
java    A block is a whole public class, or statements that may use ``spark`` and the imports of
        the page's earlier blocks. Its output is shown as Python's is.
sql     The comment lines after a statement are its rows, or its error after "-- Error:".

All the blocks share one Spark session and its JVM.
"""

from __future__ import annotations

import argparse
import difflib
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import traceback
from pathlib import Path
from typing import Any

import pyspark
from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql.functions import col

import twiddle

ROOT = Path(__file__).resolve().parents[1]
OPENING = re.compile(r"^[ >]*```+ *(?:sql|python|java)\b", re.MULTILINE | re.IGNORECASE)
BLOCK = re.compile(
    r"^```(?P<language>sql|python|java)\n(?P<code>.*?)^```\n(?:\n```text\n(?P<shown>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)
STATEMENT = re.compile(r"(?P<query>\S.*?(?:;$|(?=\n\Z)))\n(?P<shown>(?:--[^\n]*\n)*)", re.M | re.S)
IMPORT = re.compile(r"^import .*;\n", re.MULTILINE)
PICTURE = re.compile(r"!\[[^]]*]\(([^)]+\.png)\)")


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.name = os.path.relpath(self.path, ROOT)
        self.text = path.read_text(encoding="utf-8")
        self.blocks = list(BLOCK.finditer(self.text))
        if len(self.blocks) != len(OPENING.findall(self.text)):
            sys.exit(f"{self.name}: a fence that is not plainly ```sql, python or java cannot run")

    def place(self, block: re.Match[str]) -> str:
        line = self.text.count("\n", 0, block.start()) + 1
        return f"{self.name}:{line}"

    def class_name(self, block: re.Match[str]) -> str:
        return re.sub(r"\W", "_", self.place(block))


def compile_java(pages: list[Page], folder: Path) -> str:
    """Returns a jar with a class for each Java block, whose method ``run`` runs that block."""
    sources = {}
    for page in pages:
        imports = ""
        for block in (each for each in page.blocks if each["language"] == "java"):
            if program := re.search(r"^public class (\w+)", block["code"], re.MULTILINE):
                sources[program[1]] = block["code"]
                body = f"{program[1]}.main(new String[0]);"
            else:
                imports += "".join(IMPORT.findall(block["code"]))
                body = IMPORT.sub("", block["code"])
            sources[page.class_name(block)] = (
                f"{imports}public class {page.class_name(block)} {{\n"
                "public static void run(org.apache.spark.sql.SparkSession spark)"
                f" throws Exception {{\n{body}}}}}\n"
            )
    folder.mkdir()
    for name, source in sources.items():
        (folder / f"{name}.java").write_text(source, encoding="utf-8")
    if sources:
        libraries = f"{twiddle.jar_path()}:{Path(pyspark.__file__).parent}/jars/*"
        javac = ["javac", "-proc:none", "-encoding", "UTF-8", "-cp", libraries]
        subprocess.run([*javac, *folder.glob("*.java")], check=True)
    return str(Path(shutil.make_archive(str(folder), "zip", folder)).rename(f"{folder}.jar"))


def message_of(error: AnalysisException | Py4JJavaError) -> str:
    """The words of an error's first cause, without those that Spark puts around them."""
    if isinstance(error, AnalysisException):
        return re.sub(r"^\[\w+] | SQLSTATE: (?s:.*)", "", error.getMessage())
    cause = error.java_exception
    while cause.getCause() is not None:
        cause = cause.getCause()
    return str(cause.getMessage())


class Runner:
    """Gives each block back as it should stand in its page, with the output that it really has."""

    def __init__(self, pages: list[Page], scratch: Path) -> None:
        # The JVM inherits this process's folder and standard output, and neither can change later.
        self.folder = scratch / "page"
        self.folder.mkdir()
        os.chdir(self.folder)
        with (scratch / "stdout").open("w") as stdout:
            os.dup2(stdout.fileno(), sys.stdout.fileno())
        self.printed = (scratch / "stdout").open()
        self.variables: dict[str, Any] = {}
        logging.disable()  # PySpark would log the errors that the pages ask for.
        builder = (
            SparkSession.builder.master("local[2]")
            .config("spark.jars", compile_java(pages, scratch / "blocks"))
            # Nothing here runs long enough to repay the optimizing compiler.
            .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .config("spark.ui.enabled", "false")
            .config("spark.ui.showConsoleProgress", "false")
            .config("spark.log.level", "OFF")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.twiddle.backend", "jvm")
        )
        self.spark = twiddle.configure(builder).getOrCreate()

    def start_page(self) -> None:
        self.variables = {"__name__": "__main__"}
        self.spark.sql("RESET")
        self.spark.catalog.clearCache()
        for view in self.spark.sql("SHOW VIEWS").collect():
            self.spark.catalog.dropTempView(view.viewName)
        for path in self.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def run(self, page: Page, block: re.Match[str]) -> str:
        language, code = block["language"], block["code"]
        self.take_output()
        if language == "sql":
            code = STATEMENT.sub(self.run_statement, code)
        elif language == "python":
            exec(compile(code, page.place(block), "exec"), self.variables)
        else:
            getattr(self.spark._jvm, page.class_name(block)).run(self.spark._jsparkSession)
        output = self.take_output()
        return f"```{language}\n{code}```\n" + (f"\n```text\n{output}\n```\n" if output else "")

    def take_output(self) -> str:
        sys.stdout.flush()
        return re.sub(r" +$", "", self.printed.read(), flags=re.MULTILINE).strip("\n")

    def run_statement(self, statement: re.Match[str]) -> str:
        try:
            lines = self.rows(statement["query"])
        except (AnalysisException, Py4JJavaError) as error:
            if not statement["shown"].startswith("-- Error:"):
                raise
            message = f"Error: {message_of(error)}".splitlines()
            lines = [piece for line in message for piece in textwrap.wrap(line, 97)]
        shown = [f"-- {line}" for line in lines] if statement["shown"] else []
        return "\n".join([statement["query"], *shown, ""])

    def rows(self, query: str) -> list[str]:
        result = self.spark.sql(query)
        names = [f"c{i}" for i in range(len(result.columns))]
        cells = result.toDF(*names).select([col(name).cast("string") for name in names])
        return [" | ".join("NULL" if c is None else c for c in row) for row in cells.collect()]


def comparable(block: str) -> list[str]:
    """A block's lines, without the numbers that Spark gives to the columns of a plan."""
    return re.sub(r"#\d+", "#", block).splitlines(keepends=True)


def check(page: Page, runner: Runner, update: bool) -> int:
    """Runs a page, reports what is wrong with it, and returns how many of its blocks failed."""
    failed = 0

    def checked(block: re.Match[str]) -> str:
        nonlocal failed
        place = page.place(block)
        try:
            actual = runner.run(page, block)
        except Exception:
            failed += 1
            print(f"{place} failed\n{traceback.format_exc()}", file=sys.stderr)
            return block[0]
        if comparable(actual) == comparable(block[0]):
            return block[0]
        failed += not update
        difference = difflib.unified_diff(comparable(block[0]), comparable(actual), place, "run")
        sys.stderr.writelines(difference)
        return actual

    runner.start_page()
    text = BLOCK.sub(checked, page.text)
    if update:
        page.path.write_text(text, encoding="utf-8")
        for picture in PICTURE.findall(text):
            if (drawn := runner.folder / Path(picture).name).exists():
                shutil.copy(drawn, page.path.parent / picture)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pages", nargs="*", type=Path, help="by default, README.md and docs/")
    parser.add_argument("--update", action="store_true", help="rewrite the output and pictures")
    arguments = parser.parse_args()
    paths = arguments.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    pages = [page for page in map(Page, paths) if page.blocks]
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(pages, Path(scratch))
        failed = sum(check(page, runner, arguments.update) for page in pages)
        runner.spark.stop()
    passed = sum(len(page.blocks) for page in pages) - failed
    print(f"docs: {passed} passed, {failed} failed", file=sys.stderr)
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
