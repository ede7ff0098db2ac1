package dev.twiddle.examples;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import scala.collection.Seq;

/** Between files and planes of floats, in the order of Spark's image source: grey, BGR or BGRA. */
final class Pictures {
  private Pictures() {}

  static float[][] planes(byte[] pixels, int channels) {
    float[][] planes = new float[channels][pixels.length / channels];
    for (int i = 0; i < pixels.length; i++) {
      planes[i % channels][i / channels] = Byte.toUnsignedInt(pixels[i]);
    }
    return planes;
  }

  static void write(List<Seq<Float>> planes, int width, int height, Path file) throws IOException {
    int channels = planes.size();
    BufferedImage picture =
        new BufferedImage(
            width,
            height,
            channels == 1
                ? BufferedImage.TYPE_BYTE_GRAY
                : channels == 3 ? BufferedImage.TYPE_3BYTE_BGR : BufferedImage.TYPE_4BYTE_ABGR);
    for (int channel = 0; channel < channels; channel++) {
      // Java's bands are red, green, blue and alpha.
      int band = channels > 1 && channel < 3 ? 2 - channel : channel;
      Seq<Float> plane = planes.get(channel);
      int[] samples = new int[width * height];
      Arrays.setAll(samples, i -> Math.min(255, Math.round(plane.apply(i))));
      picture.getRaster().setSamples(0, 0, width, height, band, samples);
    }
    ImageIO.write(picture, "png", file.toFile());
  }

  /** Rings that grow finer outwards, so that a blur shows where it cuts, over three colours. */
  static Path writeTestCard(Path file) throws IOException {
    BufferedImage card = new BufferedImage(640, 480, BufferedImage.TYPE_3BYTE_BGR);
    for (int y = 0; y < card.getHeight(); y++) {
      for (int x = 0; x < card.getWidth(); x++) {
        int level =
            (int)
                Math.round(127.5 * (1 + Math.cos(Math.pow(Math.hypot(x - 320, y - 200), 2) / 300)));
        card.setRGB(x, y, y < 400 ? level * 0x010101 : 0xFF0000 >> (8 * (3 * x / card.getWidth())));
      }
    }
    ImageIO.write(card, "png", file.toFile());
    return file;
  }
}
