// Residues modulo P < 2^31. Weights are in Montgomery form: times ONE, which is 2^32 mod P.

// The sum and difference wrap around when they are the wrong choice, so the right one is smaller.
element$ add$(element$ a, element$ b) {
  const element$ sum = a + b;
  return min(sum, sum - P);
}

element$ subtract$(element$ a, element$ b) {
  const element$ difference = a - b;
  return min(difference, difference + P);
}

// Right for any a below 2^32, reduced or not.
element$ weigh$(element$ a, element w) {
  const ulong$ product = convert_ulong$(a) * (ulong)w;
  const uint$ quotient = convert_uint$(product) * P_INVERSE;
  const ulong$ multiple = convert_ulong$(quotient) * (ulong)P;
  return subtract$(convert_uint$(product >> 32), convert_uint$(multiple >> 32));
}

// Adding 2^31 or 2^63 makes an integer unsigned, and its residue is then taken off again.
element$ reduce_int$(int$ x) {
  return subtract$(weigh$(as_uint$(x) ^ 0x80000000u, ONE), (element$)INT_BIAS);
}

element$ reduce_long$(long$ x) {
  const ulong$ biased = as_ulong$(x) ^ 0x8000000000000000ul;
  const element$ high = weigh$(convert_uint$(biased >> 32), ONE_SQUARED);
  return subtract$(add$(high, weigh$(convert_uint$(biased), ONE)), (element$)LONG_BIAS);
}
