// A hint, which may point past a buffer's end. OpenCL's own prefetch does nothing on POCL.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define PREFETCH(start, bytes) __builtin_prefetch((__global const char *)(start) + (bytes))
#else
#define PREFETCH(start, bytes)
#endif

// One plane of a square tile, as LANES vectors. Splitting even from odd rotates the bits of an
// element's place in the tile by one, so log2(LANES) rounds swap its row and its column.
void transpose(scalar$ *tile) {
  #pragma unroll
  for (int round = 1; round < LANES; round *= 2) {
    scalar$ next[LANES];
    #pragma unroll
    for (int i = 0; i < LANES / 2; i++) {
      next[i] = (scalar$)(tile[2 * i].even, tile[2 * i + 1].even);
      next[i + LANES / 2] = (scalar$)(tile[2 * i].odd, tile[2 * i + 1].odd);
    }
    #pragma unroll
    for (int i = 0; i < LANES; i++) {
      tile[i] = next[i];
    }
  }
}
