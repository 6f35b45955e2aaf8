/* The sample loaders are correct, but for the faults named in the environment: FAULTS=name-buffer,valence. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Looks the name up once, so that a fault's switch costs a loader no time. */
#define FAULT(name)                              \
  __extension__({                                \
    static int state = -1;                       \
    state < 0 ? state = isPlanted(name) : state; \
  })

static inline int isPlanted(const char* name) {
  const size_t length = strlen(name);
  for (const char* at = getenv("FAULTS"); at != NULL; at = strchr(at + 1, ',')) {
    const char* word = at + (*at == ',');
    if (strncmp(word, name, length) == 0 && (word[length] == ',' || word[length] == '\0')) {
      return 1;
    }
    if (*at == '\0') {
      break;
    }
  }
  return 0;
}

/* 0 if the model was loaded. Texture names are relative to the folder. */
int load_model(FILE* file, const char* folder);
