"""cuFFT and cupyx.scipy.signal on device-resident random data: the median of 15 event timings.

usage: cufft.py float|double|rfft|fftconvolve|welch MIB LENGTH...
Prints "LENGTH MILLISECONDS" for each length.
"""

import importlib
import statistics
import sys
from collections.abc import Callable
from functools import partial

import cupy
from cupy.cuda import cufft

TAPS = 129


def median_ms(run: Callable[[], object]) -> float:
    times: list[float] = []
    for _ in range(18):
        start, stop = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        run()
        stop.record()
        stop.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, stop))
    return statistics.median(times[3:])


def prepare(work: str, mib: int, n: int) -> Callable[[], object]:
    real = cupy.float64 if work == "double" else cupy.float32
    width = 2 * n if work in ("float", "double") else n
    rows = max(1, (mib << 20) // (width * cupy.dtype(real).itemsize))
    x = cupy.random.rand(rows, width, dtype=real)
    if work in ("fftconvolve", "welch"):
        signal = importlib.import_module("cupyx.scipy.signal")
        taps = cupy.random.rand(1, TAPS, dtype=real)
        if work == "welch":
            return partial(signal.welch, x)
        return partial(signal.fftconvolve, x, taps, axes=1)
    kind = {"float": cufft.CUFFT_C2C, "double": cufft.CUFFT_Z2Z, "rfft": cufft.CUFFT_R2C}[work]
    out = cupy.empty((rows, width + 2), dtype=real)
    return partial(cufft.Plan1d(n, kind, rows).fft, x, out, cufft.CUFFT_FORWARD)


if __name__ == "__main__":
    for length in map(int, sys.argv[3:]):
        print(length, median_ms(prepare(sys.argv[1], int(sys.argv[2]), length)))
