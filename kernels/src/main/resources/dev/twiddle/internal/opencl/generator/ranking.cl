// Offers x to a list of up to count values, highest first, which their places follow. Returns the
// list's new length.
int rank(__global scalar *ranks, int count, int found, scalar x, int place) {
  if (isnan(x) || (found == count && x <= ranks[count - 1])) return found;
  int at = min(found, count - 1);
  for (; at > 0 && ranks[at - 1] < x; at--) {
    ranks[at] = ranks[at - 1];
    ranks[at + count] = ranks[at + count - 1];
  }
  ranks[at] = x;
  ranks[at + count] = place;
  return min(found + 1, count);
}
