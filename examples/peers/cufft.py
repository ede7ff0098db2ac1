"""cuFFT on device-resident random data, out of place: the median of 15 event timings.

usage: cufft.py float|double MIB LENGTH...      Prints "LENGTH MILLISECONDS" for each length.
"""

import statistics
import sys
from collections.abc import Callable
from functools import partial

import cupy
from cupy.cuda import cufft

KINDS = {
    "float": (cupy.float32, cupy.complex64, cufft.CUFFT_C2C),
    "double": (cupy.float64, cupy.complex128, cufft.CUFFT_Z2Z),
}


def median_ms(run: Callable[[], None]) -> float:
    times: list[float] = []
    for _ in range(18):
        start, stop = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        run()
        stop.record()
        stop.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, stop))
    return statistics.median(times[3:])


def main(precision: str, mib: int, lengths: list[int]) -> None:
    real, element, kind = KINDS[precision]
    for n in lengths:
        rows = max(1, (mib << 20) // (n * cupy.dtype(element).itemsize))
        x = cupy.random.rand(2 * rows * n, dtype=real).view(element)
        plan = cufft.Plan1d(n, kind, rows)
        print(n, median_ms(partial(plan.fft, x, cupy.empty_like(x), cufft.CUFFT_FORWARD)))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), [int(n) for n in sys.argv[3:]])
