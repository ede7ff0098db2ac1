// What the C++ peers share.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

inline float noise() { return rand() / (float)RAND_MAX - 0.5f; }

inline size_t rowsIn(size_t mib, size_t n) { return std::max<size_t>(1, (mib << 20) / (2 * sizeof(float) * n)); }

template <class Run> double medianMs(Run run) {
  std::vector<double> times;
  // Nine timings, or three of work that takes over a second.
  while (times.size() < (!times.empty() && times[0] > 1000 ? 3 : 9)) {
    auto start = std::chrono::steady_clock::now();
    run();
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}
