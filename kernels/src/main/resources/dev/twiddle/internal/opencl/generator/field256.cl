// Residues modulo P < 2^255, as eight limbs. Weights are in Montgomery form: times 2^256 mod P.

typedef union { element whole; uint limb[8]; } limbs;

__attribute__((always_inline)) element add_limbs(element a, element b) {
  limbs x = {a}, y = {b};
  ulong carry = 0;
  #pragma unroll
  for (int i = 0; i < 8; i++) {
    carry = (carry >> 32) + x.limb[i] + y.limb[i];
    x.limb[i] = carry;
  }
  return x.whole;
}

// It adds P if it borrows, so taking P from a smaller number leaves that as it was.
__attribute__((noinline)) element subtract(element a, element b) {
  limbs x = {a}, y = {b};
  long borrow = 0;
  #pragma unroll
  for (int i = 0; i < 8; i++) {
    borrow = (borrow >> 32) + x.limb[i] - y.limb[i];
    x.limb[i] = borrow;
  }
  return add_limbs(x.whole, P & (uint)(borrow >> 32));
}

element add(element a, element b) { return subtract(add_limbs(a, b), P); }

// For each limb of w: adds a times it, and the multiple of P that clears the lowest limb.
__attribute__((noinline)) element weigh(element a, element w) {
  const limbs x = {a}, y = {w}, p = {P};
  limbs sum = {(element)0};
  #pragma unroll
  for (int i = 0; i < 8; i++) {
    ulong product = (ulong)x.limb[0] * y.limb[i] + sum.limb[0];
    const uint quotient = (uint)product * -P_INVERSE.s0;
    ulong multiple = (ulong)p.limb[0] * quotient + (uint)product;
    #pragma unroll
    for (int j = 1; j < 8; j++) {
      product = (ulong)x.limb[j] * y.limb[i] + sum.limb[j] + (product >> 32);
      multiple = (ulong)p.limb[j] * quotient + (uint)product + (multiple >> 32);
      sum.limb[j - 1] = multiple;
    }
    sum.limb[7] = (product >> 32) + (multiple >> 32);
  }
  return subtract(sum.whole, P);
}

// Both primes are above 2^256 / 6. Most inputs are residues already.
element reduce_uint8(uint8 x) {
  for (int i = 0; i < 5 && x.s7 >= P.s7; i++) x = subtract(x, P);
  return x;
}
