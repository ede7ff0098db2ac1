/**
 * What a row gets back. A graph gives one flat array; a readout makes the answer from it on the
 * host, with whatever differs from row to row, so that rows of any sample rates share a launch.
 */
package dev.twiddle.internal.answer;
