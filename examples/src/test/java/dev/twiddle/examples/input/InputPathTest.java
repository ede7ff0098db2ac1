package dev.twiddle.examples.input;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputPathTest {
  @ParameterizedTest
  @CsvSource({"_take.wav, 1, hides it from Spark", "take.wav, 0, is empty"})
  void aFileThatSparkWouldPassOverIsRefused(
      String name, int bytes, String cause, @TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve(name), new byte[bytes]);
    assertThatThrownBy(new InputPath(file.toString())::glob).hasMessageContainingAll(name, cause);
  }
}
