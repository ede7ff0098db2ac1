package dev.twiddle.examples.spectrum;

import java.awt.BasicStroke;
import java.awt.Color;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws one or two spectra in decibels. */
final class Chart {
  private static final List<Color> COLOURS = List.of(new Color(0x1f5fa8), new Color(0xd9541e));

  private Chart() {}

  static void save(Map<String, Amplitudes> spectra, double fmin, double fmax, File png)
      throws IOException {
    XYSeriesCollection curves = new XYSeriesCollection();
    spectra.forEach(
        (name, spectrum) -> {
          XYSeries curve = new XYSeries(name);
          spectrum
              .band(fmin, fmax)
              .filter(bin -> spectrum.at(bin) > 0)
              .forEach(
                  bin -> curve.add(spectrum.frequency(bin), 20 * Math.log10(spectrum.at(bin))));
          curves.addSeries(curve);
        });
    JFreeChart chart =
        ChartFactory.createXYLineChart(
            "Averaged spectrum", "Frequency (Hz)", "Amplitude (dB)", curves);
    XYPlot plot = chart.getXYPlot();
    plot.setBackgroundPaint(Color.WHITE);
    plot.setDomainGridlinePaint(Color.LIGHT_GRAY);
    plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
    plot.getDomainAxis().setLowerMargin(0);
    plot.getDomainAxis().setUpperMargin(0);
    ((NumberAxis) plot.getRangeAxis()).setAutoRangeIncludesZero(false);
    for (int i = 0; i < curves.getSeriesCount(); i++) {
      plot.getRenderer().setSeriesPaint(i, COLOURS.get(i));
      plot.getRenderer().setSeriesStroke(i, new BasicStroke(1.4f));
    }
    ChartUtils.saveChartAsPNG(png, chart, 1100, 550);
  }
}
