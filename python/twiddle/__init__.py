"""FFT and NTT for PySpark, on each executor's OpenCL device.

import twiddle
from twiddle.functions import complex_abs, rfft

spark = twiddle.configure(SparkSession.builder).getOrCreate()
spark.table("recordings").select(complex_abs(rfft("samples")))
"""

from twiddle import distributed, functions
from twiddle._session import configure, jar_path, register

__all__ = ["configure", "distributed", "functions", "jar_path", "register"]
