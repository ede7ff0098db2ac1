/**
 * The JVM backend: an interpreter of graphs, on the calling thread. It works in double and rounds a
 * float result once, at the end.
 */
package dev.twiddle.internal.jvm;
