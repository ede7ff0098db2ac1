/** Times kernels and whole Spark jobs beside their peers. docs/benchmarks.md gives the method. */
package dev.twiddle.examples.bench;
