/**
 * The coefficients of filters. A class with a declaration is a SQL function, and the others are its
 * mathematics on plain arrays.
 */
package dev.twiddle.internal.library.filter.design;
