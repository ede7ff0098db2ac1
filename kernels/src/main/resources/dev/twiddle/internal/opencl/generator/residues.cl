// The steps on two residues, of which neither is a weight.

element multiply(element a, element b) { return weigh(weigh(a, b), ONE_SQUARED); }

// Square and multiply. The exponent has so many bits, with its lowest word first.
element field_power(element a, ulong4 exponent, int bits) {
  element power = UNIT, square = weigh(a, ONE_SQUARED);
  for (int bit = 0; bit < bits; bit++) {
    if (bit > 0 && bit % 64 == 0) exponent = exponent.s1230;
    if (exponent.s0 >> bit % 64 & 1) power = weigh(power, square);
    square = weigh(square, square);
  }
  return power;
}
