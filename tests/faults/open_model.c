/* Gives the sample loader the entry points that adapter.c and the harnesses call. */
#include "planted.h"

int load_model_file(const char* path) {
  char folder[4096] = ".";
  const char* slash = strrchr(path, '/');
  if (slash != NULL) {
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
  }
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    return 1;
  }
  const int refused = load_model(file, folder);
  fclose(file);
  return refused;
}

/* For harness.c, which is compiled with this name for load_model. The images are those in the current folder. */
int load_model_stream(FILE* file) {
  return load_model(file, ".");
}
