/* A main for a C or C++ loader. With a path it loads that model, and without one it serves `datfuzz run --persistent`.
 *
 *   cc -g -O1 -fsanitize=address,undefined adapter.c loader.c -o loader
 *   datfuzz run --out findings --persistent -- ./loader
 */
#include <stdio.h>
#include <string.h>

/* Yours: 0 if the model was loaded. It must free what it allocates. In C++, define it as extern "C". */
int load_model_file(const char* path);

int main(int argc, char** argv) {
  if (argc > 1) {
    return load_model_file(argv[1]) != 0;
  }
  char path[4096];
  while (fgets(path, sizeof path, stdin) != NULL) {
    path[strcspn(path, "\n")] = '\0';
    puts(load_model_file(path) == 0 ? "datfuzz: loaded" : "datfuzz: refused");
    fflush(stdout);
  }
  return 0;
}
