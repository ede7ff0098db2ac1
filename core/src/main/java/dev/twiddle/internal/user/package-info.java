/** Users' own steps in a chain: kernels and host code, with their regions and images. */
package dev.twiddle.internal.user;
