package dev.twiddle.examples.signal;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.Drawable;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.DefaultXYZDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The examples' pictures. */
final class Charts {
  private static final int WIDTH = 1100;
  private static final int HEIGHT = 550;
  private static final int DECIBELS_SHOWN = 50;
  private static final List<Color> COLOURS =
      Stream.of(0x1f5fa8, 0xd9541e, 0x2e8b57, 0x7b3fa0, 0x8c6d1f, 0x555555)
          .map(Color::new)
          .toList();

  private Charts() {}

  static double decibels(double power) {
    return 10 * Math.log10(power);
  }

  /** Draws as many of the curves as there are colours. */
  static JFreeChart lines(String title, String across, String up, Stream<XYSeries> curves) {
    XYSeriesCollection shown = new XYSeriesCollection();
    curves.limit(COLOURS.size()).forEach(shown::addSeries);
    JFreeChart chart = plain(ChartFactory.createXYLineChart(title, across, up, shown));
    for (int i = 0; i < shown.getSeriesCount(); i++) {
      chart.getXYPlot().getRenderer().setSeriesPaint(i, COLOURS.get(i));
      chart.getXYPlot().getRenderer().setSeriesStroke(i, new BasicStroke(1.4f));
    }
    return chart;
  }

  /**
   * Draws frames of decibels. Where they outnumber pixels, a column shows the highest among its
   * frames.
   */
  static JFreeChart heatMap(
      String title,
      String up,
      String shade,
      double[] times,
      double[] freq,
      IntFunction<double[]> frames) {
    int framesEach = (times.length + WIDTH - 1) / WIDTH;
    int columns = (times.length + framesEach - 1) / framesEach;
    double[][] cells = new double[3][columns * freq.length];
    Arrays.setAll(cells[0], cell -> times[cell / freq.length * framesEach]);
    Arrays.setAll(cells[1], cell -> freq[cell % freq.length]);
    Arrays.fill(cells[2], decibels(Double.MIN_NORMAL));
    for (int frame = 0; frame < times.length; frame++) {
      double[] levels = frames.apply(frame);
      for (int bin = 0, cell = frame / framesEach * freq.length; bin < freq.length; bin++, cell++) {
        cells[2][cell] = Math.max(cells[2][cell], levels[bin]);
      }
    }
    DefaultXYZDataset data = new DefaultXYZDataset();
    data.addSeries(title, cells);
    XYBlockRenderer blocks = new XYBlockRenderer();
    blocks.setBlockWidth(columns > 1 ? times[framesEach] - times[0] : 2 * times[0]);
    blocks.setBlockHeight(freq[Math.min(1, freq.length - 1)]);
    blocks.setPaintScale(shades(Arrays.stream(cells[2]).filter(Double::isFinite).max().orElse(0)));

    JFreeChart chart = plain(ChartFactory.createScatterPlot(title, "Time (s)", up, data));
    chart.getXYPlot().setRenderer(blocks);
    chart.getXYPlot().getRangeAxis().setRange(0, blocks.getBlockHeight() * freq.length);
    chart.setAntiAlias(false);
    chart.setTextAntiAlias(true);
    chart.removeLegend();
    PaintScaleLegend legend = new PaintScaleLegend(blocks.getPaintScale(), new NumberAxis(shade));
    legend.setPosition(RectangleEdge.RIGHT);
    legend.setMargin(5, 5, 45, 5);
    chart.addSubtitle(legend);
    return chart;
  }

  /** Draws an upright line behind the curves. */
  static void mark(JFreeChart chart, double at, String label) {
    ValueMarker line = new ValueMarker(at, COLOURS.get(2), new BasicStroke(1));
    line.setLabel(label);
    line.setLabelAnchor(RectangleAnchor.TOP_LEFT);
    line.setLabelTextAnchor(TextAnchor.TOP_RIGHT);
    line.setLabelBackgroundColor(Color.WHITE);
    chart.getXYPlot().addDomainMarker(line, Layer.BACKGROUND);
  }

  static Drawable stacked(Drawable upper, Drawable lower) {
    return (canvas, area) -> {
      double half = area.getHeight() / 2;
      upper.draw(canvas, new Rectangle2D.Double(area.getX(), area.getY(), area.getWidth(), half));
      lower.draw(
          canvas, new Rectangle2D.Double(area.getX(), area.getCenterY(), area.getWidth(), half));
    };
  }

  static void save(Drawable picture, File png) throws IOException {
    BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    picture.draw(image.createGraphics(), new Rectangle2D.Double(0, 0, WIDTH, HEIGHT));
    ImageIO.write(image, "png", png);
  }

  private static LookupPaintScale shades(double highest) {
    LookupPaintScale scale = new LookupPaintScale(highest - DECIBELS_SHOWN, highest, Color.WHITE);
    for (int step = 0; step < DECIBELS_SHOWN; step++) {
      float share = (float) step / DECIBELS_SHOWN;
      scale.add(
          highest - DECIBELS_SHOWN + step,
          Color.getHSBColor(0.6f, share, 1 - 0.8f * share * share));
    }
    return scale;
  }

  private static JFreeChart plain(JFreeChart chart) {
    XYPlot plot = chart.getXYPlot();
    plot.setBackgroundPaint(Color.WHITE);
    plot.setDomainGridlinePaint(Color.LIGHT_GRAY);
    plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
    plot.getDomainAxis().setLowerMargin(0);
    plot.getDomainAxis().setUpperMargin(0);
    ((NumberAxis) plot.getRangeAxis()).setAutoRangeIncludesZero(false);
    return chart;
  }
}
