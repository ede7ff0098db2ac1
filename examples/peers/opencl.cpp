// VkFFT or clFFT on one OpenCL device: complex float, out of place, the median of 9 timings.
// usage: opencl VkFFT|clFFT DEVICE_NAME MIB LENGTH...
// Prints "LENGTH MILLISECONDS" for each length that the library takes.
#define VKFFT_BACKEND 3
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <clFFT.h>
#include <cstring>
#include <vkFFT.h>

#include "timing.h"

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static bool findDevice(const char *wanted) {
  cl_platform_id platforms[8];
  cl_uint count = 0;
  clGetPlatformIDs(8, platforms, &count);
  for (cl_uint i = 0; i < count && i < 8; i++) {
    char name[256] = "";
    platform = platforms[i];
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0) != CL_SUCCESS) continue;
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, 0);
    if (strstr(name, wanted)) return true;
  }
  return false;
}

template <class Enqueue> static void report(size_t n, Enqueue enqueue) {
  bool ran = true;
  double ms = medianMs([&] { ran &= enqueue() == 0 && clFinish(queue) == CL_SUCCESS; });
  if (ran) printf("%zu %f\n", n, ms);
  fflush(stdout);
}

static void timeVkFft(size_t n, size_t rows, uint64_t bytes, cl_mem in, cl_mem out) {
  VkFFTConfiguration config = {};
  VkFFTApplication app = {};
  VkFFTLaunchParams launch = {};
  config.FFTdim = 1, config.size[0] = n, config.numberBatches = rows, config.makeForwardPlanOnly = 1;
  config.platform = &platform, config.device = &device, config.context = &context;
  config.isInputFormatted = 1, config.inputBuffer = &in, config.inputBufferSize = &bytes;
  config.buffer = &out, config.bufferSize = &bytes;
  launch.commandQueue = &queue;
  if (initializeVkFFT(&app, config)) return;
  report(n, [&] { return VkFFTAppend(&app, -1, &launch); });
  deleteVkFFT(&app);
}

static void timeClFft(size_t n, size_t rows, cl_mem in, cl_mem out) {
  clfftPlanHandle plan;
  if (clfftCreateDefaultPlan(&plan, context, CLFFT_1D, &n)) return;
  clfftSetResultLocation(plan, CLFFT_OUTOFPLACE);
  clfftSetPlanBatchSize(plan, rows);
  if (!clfftBakePlan(plan, 1, &queue, 0, 0))
    report(n, [&] { return clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &queue, 0, 0, 0, &in, &out, 0); });
  clfftDestroyPlan(&plan);
}

int main(int argc, char **argv) {
  if (!findDevice(argv[2])) return 1;
  context = clCreateContext(0, 1, &device, 0, 0, 0);
  queue = clCreateCommandQueue(context, device, 0, 0);
  clfftSetupData setup;
  clfftInitSetupData(&setup);
  clfftSetup(&setup);
  for (int i = 4; i < argc; i++) {
    size_t n = atol(argv[i]), rows = rowsIn(atol(argv[3]), n);
    std::vector<float> data(2 * rows * n);
    std::generate(data.begin(), data.end(), noise);
    uint64_t bytes = data.size() * sizeof(float);
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, data.data(), 0);
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, 0, 0);
    strcmp(argv[1], "VkFFT") == 0 ? timeVkFft(n, rows, bytes, in, out) : timeClFft(n, rows, in, out);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
  }
}
