// A banded product with one long block, for a CPU. Each lane of a vector computes another period,
// so a weight is loaded once for all of them. The samples that those lanes need lie a step apart,
// and are first sorted by their phase.

// Fills `out` with the results `from` to `to`. The first period reaches `depth` steps from `lowest`.
void polyphase(scalar *out, int from, int to, __global const scalar *restrict x, int size,
               int bands, int step, int lowest, int depth, __local scalar *restrict phases,
               __global const int *restrict starts, __global const int *restrict offsets,
               __global const scalar *restrict weights) {
  const int pitch = PERIODS + depth;
  for (int period = from / bands; period * bands < to; period += PERIODS) {
    const long origin = (long)period * step + lowest;
    const bool is_inside = origin >= 0 && origin + pitch * step <= size;
    for (int phase = 0; phase < step; phase++) {
      __local scalar *line = phases + phase * pitch;
      long column = origin + phase;
      if (is_inside) {
        #pragma clang loop vectorize(disable) unroll_count(4)
        for (int i = 0; i < pitch; i++, column += step) line[i] = x[column];
      } else {
        for (int i = 0; i < pitch; i++, column += step) {
          line[i] = column >= 0 && column < size ? x[column] : 0;
        }
      }
    }
    for (int band = 0; band < bands; band++) {
      int phase = (starts[band] - lowest) % step;
      __local const scalar *samples = phases + phase * pitch + (starts[band] - lowest) / step;
      $16 sums[PERIODS / 16] = {0};
      for (int k = offsets[band]; k < offsets[band + 1]; k++) {
        #pragma unroll
        for (int i = 0; i < PERIODS / 16; i++) sums[i] += weights[k] * vload16(i, samples);
        samples += pitch;
        if (++phase == step) {
          phase = 0;
          samples -= step * pitch - 1;
        }
      }
      scalar results[PERIODS];
      #pragma unroll
      for (int i = 0; i < PERIODS / 16; i++) vstore16(sums[i], i, results);
      const int first = period * bands + band;
      const int end = min((to - first + bands - 1) / bands, PERIODS);
      for (int i = first < from; i < end; i++) out[first - from + i * bands] = results[i];
    }
  }
}
