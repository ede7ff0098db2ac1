package dev.twiddle.examples.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the programs in examples/peers. Each prints a length and its milliseconds on every line. */
final class Peers {
  private static final Path FOLDER = Path.of(System.getProperty("twiddle.peers", "examples/peers"));
  private static final Pattern TIMING = Pattern.compile("(?m)^(\\d+) (\\d+\\.\\d+)$");
  private static final Pattern ERROR = Pattern.compile("(?im)^.*(error|exception).*$");

  private Peers() {}

  /** The timings by length, or none if this machine lacks what the peer needs. */
  static Map<Integer, Double> python(String name, String script, List<?> arguments) {
    try {
      return timings(run(List.of("python3", FOLDER.resolve(script).toString()), arguments));
    } catch (IOException failure) {
      return absent(name, failure);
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
    List<String> command =
        Stream.concat(program.stream(), arguments.stream().map(Object::toString)).toList();
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // PySpark has its own Spark.
    builder.environment().remove("SPARK_HOME");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    int status = process.onExit().join().exitValue();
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
