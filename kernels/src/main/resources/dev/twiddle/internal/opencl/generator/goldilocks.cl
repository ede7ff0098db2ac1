// Residues modulo P = 2^64 - 2^32 + 1, where 2^64 = 2^32 - 1 and 2^96 = -1. Weights are plain.

element$ subtract$(element$ a, element$ b) {
  const element$ difference = a - b;
  return a < b ? difference + P : difference;
}

element$ add$(element$ a, element$ b) { return subtract$(a, P - b); }

element$ reduce_long$(long$ x) {
  const element$ bits = as_ulong$(x);
  return min(bits, bits - P);
}

// The host has refused negative ints.
element$ reduce_int$(int$ x) { return convert_ulong$(x); }

element$ weigh$(element$ a, element w) {
  const element$ high = mul_hi(a, (element$)w);
  const element$ low = reduce_long$(as_long$(a * w));
  // At most (2^32 - 1)^2, so already below P.
  const element$ middle = (high << 32) - (high & 0xfffffffful);
  return add$(subtract$(low, high >> 32), middle);
}
