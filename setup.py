"""Builds a jar for each line of Spark into the package. That needs a JDK and Maven."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

MAVEN = ["mvn", "--batch-mode", "--quiet", "-Dmaven.test.skip", "-pl", "spark-connector", "-am"]


class BuildWithJars(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        for profiles in (["-Pspark-3.5"], []):
            subprocess.run([*MAVEN, *profiles, "package"], check=True)
        jars = Path(self.build_lib, "twiddle", "jars")
        jars.mkdir(exist_ok=True)
        version = self.distribution.get_version()
        for jar in Path("spark-connector/target").glob(f"twiddle-spark-*-{version}.jar"):
            shutil.copy(jar, jars)


setup(cmdclass={"build_py": BuildWithJars})
