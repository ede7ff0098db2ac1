// Logarithms with no branch and no call, so that a CPU's compiler can vectorise the loop around
// them. They are within 3 ulps, as OpenCL asks of its own.

#define IS_float 0
#define IS_double 1
#if IS_$
#define AS_BITS as_long
#define FRACTION_BITS 52
#define TERMS 10
#define SMALLEST_NORMAL DBL_MIN
#define LITERAL(digits) digits
typedef long bits;
#else
#define AS_BITS as_int
#define FRACTION_BITS 23
#define TERMS 4
#define SMALLEST_NORMAL FLT_MIN
#define LITERAL(digits) digits##f
typedef int bits;
#endif

// x is m * 2^e for an m within a factor of sqrt(2) of 1, and ln m is 2 atanh((m - 1) / (m + 1)).
static inline __attribute__((always_inline)) scalar logarithm(scalar x, scalar of_two, scalar of_e) {
  const bool is_tiny = x < SMALLEST_NORMAL;
  const bits whole = AS_BITS(is_tiny ? x * 0x1p64f : x);
  const int e = (whole - AS_BITS(LITERAL(0.70710678118654752))) >> FRACTION_BITS;
  const scalar f = as_$(whole - ((bits)e << FRACTION_BITS)) - 1;
  const scalar s = f / (2 + f), square = s * s;
  scalar series = 0;
  #pragma unroll
  for (int k = TERMS; k > 0; k--) series = (series + (scalar)2 / (2 * k + 1)) * square;
  const scalar result = (is_tiny ? e - 64 : e) * of_two + (f - s * (f - series)) * of_e;
  const scalar special = x == 0 ? -INFINITY : x < 0 ? NAN : x;
  return (x > 0) & (x < INFINITY) ? result : special;
}

#define real_log(x) logarithm(x, LITERAL(0.69314718055994531), 1)
#define real_log2(x) logarithm(x, 1, LITERAL(1.4426950408889634))
#define real_log10(x) logarithm(x, LITERAL(0.30102999566398120), LITERAL(0.43429448190325183))
