// Knuth's two-sum: what each addition rounds away is kept beside the sum.

#define NEUTRAL 0

void accumulate$(scalar$ *sum, scalar$ *lost, scalar$ x) {
  const scalar$ before = *sum, after = before + x, taken = after - before;
  *lost += (before - (after - taken)) + (x - taken);
  *sum = after;
}

// An infinite sum has lost NaN, which must not replace it.
scalar$ total$(scalar$ sum, scalar$ lost) { return isfinite(sum) ? sum + lost : sum; }
