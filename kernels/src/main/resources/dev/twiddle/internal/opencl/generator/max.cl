// The greatest element, or NaN if there is one, under the names that sum.cl has. Nothing is lost.

#define NEUTRAL (-INFINITY)

void accumulate$(scalar$ *greatest, scalar$ *lost, scalar$ x) {
  *greatest = x > *greatest || x != x ? x : *greatest;
}

scalar$ total$(scalar$ greatest, scalar$ lost) { return greatest; }
