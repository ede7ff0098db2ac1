// The steps on plain integers, as Integral.Kind defines them.

long integer_remainder(long a, long m) {
  const long r = a % m;
  return r < 0 ? r + m : r;
}

long integer_centre(long a, long p) { return a > (p - 1) / 2 ? a - p : a; }
long integer_multiply_add(ulong a, ulong b, ulong c) { return a * c + b; }

long integer_multiply_add_high(long a, ulong b, long c) {
  return mul_hi(a, c) + ((ulong)a * c + b < b);
}

// Shoup's product, which needs no odd modulus. Its quotient is at most one too small.
long integer_multiply_add_modulo(ulong a, ulong b, ulong c, ulong m, ulong c_over_m) {
  const ulong product = a * c - mul_hi(a, c_over_m) * m;
  const ulong sum = min(product, product - m) + b;
  return min(sum, sum - m);
}

long integer_add_modulo(ulong a, ulong b, ulong m) { return min(a + b, a + b - m); }
long integer_subtract_modulo(ulong a, ulong b, ulong m) { return min(a - b, a - b + m); }

// The remainder of Moller and Granlund, with the product and m shifted until m fills a word.
long integer_multiply_modulo(ulong a, ulong b, ulong m, ulong reciprocal) {
  const ulong shift = clz(m), divisor = m << shift;
  const ulong high = mul_hi(a << shift, b), low = (a << shift) * b;
  const ulong fraction = high * reciprocal + low;
  const ulong quotient = mul_hi(high, reciprocal) + high + (fraction < low) + 1;
  ulong rest = low - quotient * divisor;
  if (rest > fraction) rest += divisor;
  return min(rest, rest - divisor) >> shift;
}

long integer_power_modulo(ulong a, ulong m, ulong reciprocal, ulong exponent) {
  ulong power = 1;
  for (; exponent != 0; exponent >>= 1) {
    if (exponent & 1) power = integer_multiply_modulo(power, a, m, reciprocal);
    a = integer_multiply_modulo(a, a, m, reciprocal);
  }
  return power;
}

long integer_spills(long low, long high) { return high != low >> 63; }
long integer_mask(long a, long c) { return a & c; }
long integer_shift(long a, long c) { return a >> c; }
long integer_decider(long a, long b) { return b == FULL_LIMB ? a : b; }

int reverse_bits(uint x, int bits) {
  x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
  x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
  x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
  x = (x & 0x00ff00ffu) << 8 | (x >> 8 & 0x00ff00ffu);
  return (x << 16 | x >> 16) >> (32 - bits);
}
