// FFTW on one thread: complex float, out of place.
// usage: fftw MIB LENGTH...      Prints "LENGTH MILLISECONDS" for each length.
#include <fftw3.h>

#include "timing.h"

int main(int argc, char **argv) {
  fftwf_set_timelimit(5);
  for (int i = 2; i < argc; i++) {
    int n = atoi(argv[i]), rows = rowsIn(atol(argv[1]), n);
    fftwf_complex *in = fftwf_alloc_complex((size_t)rows * n), *out = fftwf_alloc_complex((size_t)rows * n);
    fftwf_plan plan = fftwf_plan_many_dft(1, &n, rows, in, 0, 1, n, out, 0, 1, n, FFTW_FORWARD, FFTW_MEASURE);
    std::generate_n(&in[0][0], 2 * (size_t)rows * n, noise);
    printf("%d %f\n", n, medianMs([&] { fftwf_execute(plan); }));
    fftwf_destroy_plan(plan);
    fftwf_free(in);
    fftwf_free(out);
  }
}
