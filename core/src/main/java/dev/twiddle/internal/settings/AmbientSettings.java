package dev.twiddle.internal.settings;

import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * The settings in force for the calling thread. The Spark connector supplies those of the running
 * task through {@link ServiceLoader}; without it they are the system properties.
 */
public interface AmbientSettings {
  AmbientSettings INSTALLED =
      ServiceLoader.load(AmbientSettings.class, AmbientSettings.class.getClassLoader())
          .findFirst()
          .orElse(() -> Settings.collect(System::getProperty));

  /** The settings that were given, by their full keys. */
  Map<String, String> current();

  /**
   * What places the calling thread among several devices.
   *
   * @param gpu the address that a scheduler gave it
   */
  record Task(long number, Optional<String> gpu) {}

  default Task task() {
    return new Task(Thread.currentThread().getId(), Optional.empty());
  }

  /** Throws if the calling task has been cancelled, which Spark often does without an interrupt. */
  default void stopIfCancelled() {}
}
