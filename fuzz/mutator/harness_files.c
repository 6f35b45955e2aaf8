/* A libFuzzer and AFL++ harness for a .dat loader that opens a model and its images by path. Copy it, change the two
 * places that name load_model_file, and build it like harness.c.
 *
 * In C++, put extern "C" before neurosis_unpack and LLVMFuzzerTestOneInput.
 */
#include <stddef.h>
#include <stdint.h>

/* Writes the input's model and images as files under `folder`, and gives the model's path. Calling it is what makes
 * the mutator vary the images. */
const char* neurosis_unpack(const uint8_t* data, size_t size, const char* folder);

/* It must free what it allocates, and return rather than exit when it refuses a file. */
int load_model_file(const char* path);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  /* A folder in memory is quicker than one on a disk. */
  load_model_file(neurosis_unpack(data, size, "/dev/shm"));
  /* -1 keeps a large input out of libFuzzer's corpus. */
  return size > 65536 ? -1 : 0;
}
