/** Statistics of each element over the rows of a group, and the state that they keep. */
package dev.twiddle.internal.library.aggregate;
