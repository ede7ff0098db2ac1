package dev.twiddle.spark;

import dev.twiddle.internal.opencl.OpenClProvider;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.spark.internal.SparkSettings;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.sql.internal.SQLConf;

/** The one setting that a job needs: {@code spark.plugins=dev.twiddle.spark.TwiddlePlugin}. */
public final class TwiddlePlugin implements SparkPlugin {
  private static final String EXTENSIONS = "spark.sql.extensions";

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext spark, PluginContext context) {
        SparkConf conf = spark.conf();
        // A bad setting stops the job now, and not in its first task.
        SparkSettings.checkKeys(conf, new SQLConf());
        Settings.of(SparkSettings.givenIn(conf));
        String others = conf.get(EXTENSIONS, "");
        String ours = TwiddleExtensions.class.getName();
        if (!others.contains(ours)) {
          conf.set(EXTENSIONS, others.isBlank() ? ours : others + "," + ours);
        }
        return Map.of();
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void shutdown() {
        OpenClProvider.releaseIdleMemory();
      }
    };
  }
}
