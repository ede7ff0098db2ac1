package dev.twiddle.examples.bench;

import dev.twiddle.spark.TwiddlePlugin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the programs in examples/peers. Each prints a length and its milliseconds on every line. */
final class Peers {
  private static final Path FOLDER = Path.of(System.getProperty("twiddle.peers", "examples/peers"));
  private static final Pattern TIMING = Pattern.compile("(?m)^(\\d+) (\\d+\\.\\d+)$");
  private static final Pattern ERROR = Pattern.compile("(?im)^.*(error|exception).*$");
  private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

  private Peers() {}

  /** The timings by length, or none if this machine lacks what the peer needs. */
  static Map<Integer, Double> python(String name, String script, List<?> arguments) {
    try {
      return timings(run(List.of("python3", FOLDER.resolve(script).toString()), arguments));
    } catch (IOException failure) {
      return absent(name, failure);
    }
  }

  /** Prints the times of a whole job in Twiddle and in its peers, from a Spark of its own. */
  static void pipeline(String job, int mib) {
    String jar = TwiddlePlugin.class.getProtectionDomain().getCodeSource().getLocation().toString();
    try {
      run(
              List.of("python3", FOLDER.resolve("pipelines.py").toString()),
              List.of(jar, "--jobs", job, "--mib", mib))
          .lines()
          .filter(line -> line.endsWith(" s "))
          .forEach(System.out::println);
    } catch (IOException failure) {
      absent("The job " + job, failure);
    }
  }

  static Map<Integer, Double> cpp(
      String name, String source, List<String> libraries, List<?> arguments) {
    try {
      Path program = Files.createTempFile("twiddle-peer", "");
      try {
        run(
            List.of(
                "g++", "-O1", "-w", "-o", program.toString(), FOLDER.resolve(source).toString()),
            libraries);
        return timings(run(List.of(program.toString()), arguments));
      } finally {
        Files.deleteIfExists(program);
      }
    } catch (IOException failure) {
      return absent(name, failure);
    }
  }

  private static String run(List<String> program, List<?> arguments) throws IOException {
    return run(program, arguments, TIME_LIMIT);
  }

  /** A program's output. It throws if the program fails, or is still running at the limit. */
  static String run(List<String> program, List<?> arguments, Duration limit) throws IOException {
    List<String> command =
        Stream.concat(program.stream(), arguments.stream().map(Object::toString)).toList();
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // PySpark has its own Spark.
    builder.environment().remove("SPARK_HOME");
    Path log = Files.createTempFile("twiddle-peer", ".log");
    int status;
    String output;
    try {
      status = await(builder.redirectOutput(log.toFile()).start(), limit);
      output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    } finally {
      Files.delete(log);
    }
    if (status != 0) {
      throw new IOException(
          ERROR
              .matcher(output)
              .results()
              .map(MatchResult::group)
              .findFirst()
              .orElse("it exited with " + status));
    }
    return output;
  }

  /** The exit status. A Python peer has a JVM and workers of its own, which must end with it. */
  private static int await(Process process, Duration limit) throws IOException {
    try {
      if (process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        return process.exitValue();
      }
      throw new IOException("it did not finish in " + limit.toSeconds() + " s");
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new IOException("the wait for it was interrupted", interrupt);
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private static Map<Integer, Double> timings(String output) {
    return TIMING
        .matcher(output)
        .results()
        .collect(
            Collectors.toMap(
                line -> Integer.valueOf(line.group(1)),
                line -> Double.valueOf(line.group(2)),
                (first, again) -> first));
  }

  private static Map<Integer, Double> absent(String name, IOException failure) {
    System.out.println("(" + name + " does not run here: " + failure.getMessage() + ")");
    return Map.of();
  }
}
