/** What the SQL operator and the RDD operators share: settings, task set-up and Scala's lists. */
package dev.twiddle.spark.internal;
