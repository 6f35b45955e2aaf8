/* A libFuzzer and AFL++ harness for a .dat loader that reads from a stream. Copy it, and change the two places that
 * name load_model. For a loader that opens the model or its images by path, take harness_files.c.
 *
 *   clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all harness.c loader.c \
 *       PREFIX/lib/neurosis_mutator.o @PREFIX/share/neurosis/mutator.flags \
 *       -LPREFIX/lib -lneurosis_generator -lneurosis_model -lutf8proc -o fuzzer
 *   mkdir corpus && ./fuzzer -dict=PREFIX/share/neurosis/dat.dict -timeout=5 corpus
 *
 * In C++, put extern "C" before LLVMFuzzerTestOneInput.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>

/* It must free what it allocates, and return rather than exit when it refuses a file. */
int load_model(FILE* file);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FILE* file = fmemopen((void*)data, size, "r");
  if (file != NULL) {
    load_model(file);
    fclose(file);
  }
  /* -1 keeps a large input out of libFuzzer's corpus. */
  return size > 65536 ? -1 : 0;
}
