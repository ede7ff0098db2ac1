package dev.twiddle.examples.input;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;

/** The value of {@code --input}: a local file or folder, or else any URI or glob of Spark's. */
record InputPath(String text) {
  String name() {
    return new File(text).getName();
  }

  /** Spark takes every path for a glob, so the brackets in a file's own name need escaping. */
  String glob() {
    File local = new File(text);
    if (local.isFile() && (local.length() == 0 || name().matches("[_.].*"))) {
      throw new IllegalArgumentException(
          text
              + (local.length() == 0
                  ? " is empty"
                  : " begins with _ or a dot, which hides it from Spark; rename it"));
    }
    return local.exists() ? local.getAbsolutePath().replaceAll("[\\[\\]{}*?]", "\\\\$0") : text;
  }

  /** The names in a local folder, less those that begin with a dot. */
  List<String> entries() {
    String[] names = new File(text).list((folder, name) -> !name.startsWith("."));
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }
}
