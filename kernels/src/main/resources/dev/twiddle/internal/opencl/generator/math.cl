// The functions of MathFunction that OpenCL lacks, or defines otherwise than numpy.

scalar real_minimum(scalar a, scalar b) { return a < b || a != a ? a : b; }
scalar real_maximum(scalar a, scalar b) { return a > b || a != a ? a : b; }

scalar real_modulo(scalar a, scalar b) {
  const scalar remainder = fmod(a, b);
  return remainder == 0 ? copysign(remainder, b) : (remainder < 0) == (b < 0) ? remainder : remainder + b;
}
