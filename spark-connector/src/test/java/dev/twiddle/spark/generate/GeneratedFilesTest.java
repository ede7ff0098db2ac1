package dev.twiddle.spark.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.spark.internal.expression.SqlFunction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The files that come from the declarations are current. {@code dev/generate} rewrites them. */
class GeneratedFilesTest {
  private static final Path ROOT = Path.of(System.getProperty("twiddle.root"));
  private static final String CONNECTOR = "spark-connector/src/main/java/dev/twiddle/spark/";

  @TestFactory
  Stream<DynamicTest> eachFileIsWhatTheDeclarationsGive() {
    List<Declared> declared = Declared.findAll();
    List<SqlFunction> functions =
        declared.stream()
            .flatMap(each -> SqlFunction.withTwin(each.declaration()).stream())
            .toList();
    return Stream.of(
        current(CONNECTOR + "internal/registry/Catalog.java", CatalogSource.of(declared)),
        current(CONNECTOR + "functions.java", ColumnMethodsSource.of(functions)),
        current("python/twiddle/functions.py", PythonSource.of(functions)),
        current("docs/reference.md", ReferenceSource.of(declared)));
  }

  private static DynamicTest current(String file, String text) {
    return dynamicTest(
        file,
        () -> {
          if (Boolean.getBoolean("twiddle.generate")) {
            Files.writeString(ROOT.resolve(file), text);
          }
          assertThat(words(Files.readString(ROOT.resolve(file))))
              .as("%s is stale; run dev/generate", file)
              .isEqualTo(words(text));
        });
  }

  /** The text without what a formatter adds or moves: space, a comment's stars, and wrapping. */
  private static String words(String text) {
    return text.replaceAll("[\\s*,()]+", "");
  }
}
