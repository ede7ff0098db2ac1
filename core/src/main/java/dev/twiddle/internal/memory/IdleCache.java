package dev.twiddle.internal.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps values that serve one thread at a time, while no thread is using them. Past a limit in
 * bytes, the least recently used are dropped.
 */
public final class IdleCache<K, V> {
  private final long maxBytes;
  private final Map<K, Deque<Idle<V>>> idle =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private long bytes;

  private record Idle<V>(V value, long bytes, long thread) {}

  public IdleCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** It prefers the value that this thread gave back, which is still in its core's cache. */
  public synchronized Optional<V> take(K key) {
    Deque<Idle<V>> values = idle.get(key);
    if (values == null) {
      return Optional.empty();
    }
    long thread = Thread.currentThread().getId();
    Idle<V> chosen =
        values.stream().filter(each -> each.thread == thread).findFirst().orElse(values.element());
    return Optional.of(remove(key, chosen));
  }

  /** A value that would push all the others out is not kept. */
  public synchronized void giveBack(K key, V value, long itsBytes) {
    if (itsBytes > maxBytes / 2) {
      return;
    }
    idle.computeIfAbsent(key, any -> new ArrayDeque<>(2))
        .push(new Idle<>(value, itsBytes, Thread.currentThread().getId()));
    bytes += itsBytes;
    while (bytes > maxBytes) {
      var eldest = idle.entrySet().iterator().next();
      remove(eldest.getKey(), eldest.getValue().getLast());
    }
  }

  private V remove(K key, Idle<V> chosen) {
    Deque<Idle<V>> values = requireNonNull(idle.get(key));
    values.remove(chosen);
    if (values.isEmpty()) {
      idle.remove(key);
    }
    bytes -= chosen.bytes;
    return chosen.value;
  }
}
