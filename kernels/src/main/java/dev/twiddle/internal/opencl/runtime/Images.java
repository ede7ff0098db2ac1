package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.user.KernelArgument;
import dev.twiddle.internal.user.Port;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;

/** One device's images and samplers. */
public final class Images {
  private final Device device;

  /** There are only a few kinds, so they last as the JVM does. */
  private final Map<KernelArgument.Sampling, KernelValue> samplers = new ConcurrentHashMap<>();

  Images(Device device) {
    this.device = device;
  }

  /** Fails with the reason if the device cannot hold an image. */
  public void check(Port.Pixels image, boolean written) {
    String name = "'" + device.info().name() + "' ";
    if (device.number(CL.CL_DEVICE_IMAGE_SUPPORT) == 0) {
      throw new DeviceException(name + "has no images");
    }
    List<Long> largest =
        (image.isVolume()
                ? Stream.of(
                    CL.CL_DEVICE_IMAGE3D_MAX_WIDTH,
                    CL.CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                    CL.CL_DEVICE_IMAGE3D_MAX_DEPTH)
                : Stream.of(CL.CL_DEVICE_IMAGE2D_MAX_WIDTH, CL.CL_DEVICE_IMAGE2D_MAX_HEIGHT))
            .map(device::number)
            .toList();
    if (IntStream.range(0, largest.size())
        .anyMatch(axis -> image.extents().get(axis) > largest.get(axis))) {
      throw new DeviceException(
          name
              + "has images of at most "
              + largest
              + " pixels, and this one is "
              + image.extents());
    }
    int[] count = new int[1];
    Calls.run(
        "clGetSupportedImageFormats",
        () ->
            CL.clGetSupportedImageFormats(
                device.context(), access(written), kind(image), 0, null, count));
    cl_image_format[] formats = new cl_image_format[count[0]];
    if (formats.length > 0) {
      Calls.run(
          "clGetSupportedImageFormats",
          () ->
              CL.clGetSupportedImageFormats(
                  device.context(), access(written), kind(image), formats.length, formats, null));
    }
    cl_image_format wanted = format(image);
    if (Stream.of(formats)
        .noneMatch(
            format ->
                format.image_channel_order == wanted.image_channel_order
                    && format.image_channel_data_type == wanted.image_channel_data_type)) {
      throw new DeviceException(
          name
              + "cannot "
              + (written ? "write" : "read")
              + " images of "
              + image.order()
              + " and "
              + image.type());
    }
  }

  /** An empty image. */
  public DeviceBuffer create(Port.Pixels image, boolean written) {
    cl_image_desc shape = new cl_image_desc();
    shape.image_type = kind(image);
    shape.image_width = image.placing().width();
    shape.image_height = image.placing().height();
    shape.image_depth = image.placing().depth();
    return new DeviceBuffer(
        Calls.create(
            "clCreateImage",
            status ->
                CL.clCreateImage(
                    device.context(), access(written), format(image), shape, null, status)),
        image.box().bytes());
  }

  @SuppressWarnings("deprecation") // Its successor needs OpenCL 2.0.
  public KernelValue sampler(KernelArgument.Sampling sampling) {
    return samplers.computeIfAbsent(
        sampling,
        key ->
            new KernelValue.Sampling(
                Calls.create(
                    "clCreateSampler",
                    status ->
                        CL.clCreateSampler(
                            device.context(),
                            key.normalized(),
                            constant("ADDRESS_" + key.addressing()),
                            constant("FILTER_" + key.filter()),
                            status))));
  }

  private static cl_image_format format(Port.Pixels image) {
    cl_image_format format = new cl_image_format();
    format.image_channel_order = constant(image.order().name());
    format.image_channel_data_type = constant(image.type().name());
    return format;
  }

  private static int kind(Port.Pixels image) {
    return image.isVolume() ? CL.CL_MEM_OBJECT_IMAGE3D : CL.CL_MEM_OBJECT_IMAGE2D;
  }

  private static long access(boolean written) {
    return written ? CL.CL_MEM_WRITE_ONLY : CL.CL_MEM_READ_ONLY;
  }

  /** The public enums have OpenCL's own names. */
  private static int constant(String name) {
    try {
      return CL.class.getField("CL_" + name).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("JOCL has no CL_" + name, e);
    }
  }
}
