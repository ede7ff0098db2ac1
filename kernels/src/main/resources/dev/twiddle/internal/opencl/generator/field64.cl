// Residues modulo P < 2^63. Weights are in Montgomery form: times ONE, which is 2^64 mod P.

// The sum and difference wrap around when they are the wrong choice, so the right one is smaller.
element$ add$(element$ a, element$ b) {
  const element$ sum = a + b;
  return min(sum, sum - P);
}

element$ subtract$(element$ a, element$ b) {
  const element$ difference = a - b;
  return min(difference, difference + P);
}

// Right for any a below 2^64, reduced or not.
element$ weigh$(element$ a, element w) {
  const element$ quotient = a * (w * P_INVERSE);
  return subtract$(mul_hi(a, (element$)w), mul_hi(quotient, (element$)P));
}

// Adding 2^63 makes an integer unsigned, and its residue is then taken off again.
element$ reduce_long$(long$ x) {
  return subtract$(weigh$(as_ulong$(x) ^ 0x8000000000000000ul, ONE), (element$)LONG_BIAS);
}

element$ reduce_int$(int$ x) { return reduce_long$(convert_long$(x)); }
