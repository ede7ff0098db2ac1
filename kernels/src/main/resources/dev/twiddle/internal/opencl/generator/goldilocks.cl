// Residues modulo P = 2^64 - 2^32 + 1, where 2^64 = 2^32 - 1 and 2^96 = -1. Weights are plain.

element$ subtract$(element$ a, element$ b) {
#ifdef __NV_CL_C_VERSION
  // C cannot name the borrow, and finding it again by a comparison costs as much as the rest.
  element$ difference;
  uint borrow;
  asm("sub.cc.u64 %0, %2, %3; subc.u32 %1, 0, 0;" : "=l"(difference), "=r"(borrow) : "l"(a), "l"(b));
  return difference - borrow;
#else
  const element$ difference = a - b;
  return a < b ? difference + P : difference;
#endif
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
  // At most (2^32 - 1)^2 = P - 2^32, so adding it brings even a low half past P back below it.
  const element$ middle = (high & 0xfffffffful) * 0xfffffffful;
  return add$(subtract$(a * w, high >> 32), middle);
}
