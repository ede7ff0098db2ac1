// One element of a banded product: a band's weights times a block of `size` elements, from the
// column `origin + starts[band]` on. Weights that fall outside the block are left out.

$ band_product(__global const $ *restrict block, int size, int origin, int band,
               __global const int *restrict starts, __global const int *restrict offsets,
               __global const $ *restrict weights) {
  const int column = origin + starts[band];
  const int end = min(offsets[band + 1] - offsets[band], size - column);
  weights += offsets[band];
  int k = max(0, -column);
  $8 sums = 0;
  for (; k + 8 <= end; k += 8) sums += vload8(0, weights + k) * vload8(0, block + (column + k));
  const $4 halves = sums.lo + sums.hi;
  $ rest = 0;
  for (; k < end; k++) rest += weights[k] * block[column + k];
  return (halves.x + halves.y) + (halves.z + halves.w) + rest;
}
