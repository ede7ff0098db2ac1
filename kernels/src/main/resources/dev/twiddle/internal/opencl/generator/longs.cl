// The functions of IntegerFunction. Unsigned arithmetic wraps around, where signed is undefined.

long long_add(long a, long b) { return (ulong)a + (ulong)b; }
long long_subtract(long a, long b) { return (ulong)a - (ulong)b; }
long long_multiply(long a, long b) { return (ulong)a * (ulong)b; }
long long_minimum(long a, long b) { return min(a, b); }
long long_maximum(long a, long b) { return max(a, b); }
long long_to_long(long a) { return a; }
int long_to_int(long a) { return as_int((uint)a); }

// A CPU traps on a divisor of 0, and on the least long over -1, so neither reaches the division.
long safe_divisor(long b) { return b == 0 || b == -1 ? 1 : b; }

long long_modulo(long a, long b) {
  const long remainder = a % safe_divisor(b);
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

long long_floor_divide(long a, long b) {
  const long divisor = safe_divisor(b);
  const long quotient = a / divisor - (a % divisor != 0 && (a < 0) != (b < 0));
  return divisor == b ? quotient : long_multiply(a, b);
}
