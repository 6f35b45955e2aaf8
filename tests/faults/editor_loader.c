/* An editor's importer: the whole file in memory, split into lines, then materials, a hash of edges and a tree. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <strings.h>

#include "planted.h"

enum { MostRecords = 300000, MostFields = 16 };

typedef struct {
  char* next;
  char* end;
  int lines;
} Cursor;

typedef struct {
  int counts[3];
  char** names;
  float* points;
  /* Number, texture, mesh and three points; then the texture coordinates. */
  int (*faces)[6];
  float (*uvs)[6];
} Scene;

static volatile int sink;

static char* nextLine(Cursor* cursor) {
  while (cursor->next < cursor->end) {
    char* line = cursor->next;
    size_t length = strcspn(line, "\r\n");
    if (FAULT("cr-at-end") && line[length] == '\r' && line[length + 1] != '\n') {
      sink = line[length + 2];
    }
    cursor->next = line + length + 1;
    ++cursor->lines;
    while ((length > 0 || (FAULT("trim-blank-line") && *line == ' ')) && strchr(" \t", line[length - 1]) != NULL) {
      --length;
    }
    line[length] = '\0';
    line += strspn(line, " \t");
    if (*line != '\0') {
      return line;
    }
  }
  return NULL;
}

static int complain(const Cursor* cursor, const char* line) {
  char message[160];
  char place[10];
  sink = snprintf(message, FAULT("message-buffer") ? 4096 : sizeof message, "cannot read '%s'", line);
  /* Only a mistake far down the file has a long line number. */
  sink = snprintf(place, FAULT("late-error") ? 4096 : sizeof place, "line %d:", cursor->lines);
  return 0;
}

static int parseRow(Cursor* cursor, int integerCount, int* integers, int realCount, float* reals) {
  char* line = nextLine(cursor);
  if (line == NULL) {
    return 0;
  }
  char* fields[MostFields];
  int count = 0;
  for (char* at = line; *at != '\0' && (count < MostFields || FAULT("many-fields")); at += strspn(at, " \t")) {
    fields[count++] = at;
    at += strcspn(at, " \t");
  }
  if (count != integerCount + realCount) {
    return complain(cursor, line);
  }
  for (int index = 0; index < count; ++index) {
    char* end = NULL;
    const double value = strtod(fields[index], &end);
    const char* exponent = memchr(fields[index], 'e', end - fields[index]);
    if (FAULT("exponent-table") && exponent != NULL && isfinite((float)value)) {
      static const char powers[39] = {1};
      sink = powers[abs(atoi(exponent + 1))];
    }
    if (strchr(" \t", *end) == NULL || !(fabs(value) <= (index < integerCount ? 2147483647.0 : 3.4e38))) {
      return complain(cursor, line);
    }
    if (index < integerCount) {
      integers[index] = (int)value;
    } else {
      reals[index - integerCount] = (float)value;
    }
  }
  return 1;
}

static int parseScene(Cursor* cursor, Scene* scene) {
  float version = 0;
  int* counts = scene->counts;
  if (!parseRow(cursor, 0, NULL, 1, &version) || version != 0.5F || !parseRow(cursor, 3, counts, 0, NULL) ||
      (unsigned)counts[0] > MostRecords || (unsigned)counts[1] > MostRecords || (unsigned)counts[2] > MostRecords) {
    return 0;
  }
  scene->names = calloc(counts[0], sizeof(char*));
  scene->points = calloc(counts[1], 3 * sizeof(float));
  scene->faces = calloc(counts[2], sizeof *scene->faces);
  scene->uvs = calloc(counts[2], sizeof *scene->uvs);
  for (int index = 0; index < counts[0]; ++index) {
    if ((scene->names[index] = nextLine(cursor)) == NULL) {
      return 0;
    }
  }
  for (int index = 0, number = 0; index < counts[1]; ++index) {
    if (!parseRow(cursor, 1, &number, 3, scene->points + 3 * index)) {
      return 0;
    }
  }
  for (int index = 0; index < counts[2]; ++index) {
    const int* face = scene->faces[index];
    if (!parseRow(cursor, 6, scene->faces[index], 6, scene->uvs[index]) || face[1] < -1 || face[1] >= counts[0] ||
        (unsigned)face[3] >= (unsigned)counts[1] || (unsigned)face[4] >= (unsigned)counts[1] ||
        ((unsigned)face[5] >= (unsigned)counts[1] && !(FAULT("untextured-unchecked") && face[1] == -1))) {
      return 0;
    }
    sink = scene->points[3 * face[5]] > 0;
  }
  return 1;
}

static void registerName(const Scene* scene, int index) {
  static const char letters[256] = {0};
  const char* name = scene->names[index];
  const char* folders[6];
  int depth = 0;
  for (const char* at = name; *at != '\0'; ++at) {
    sink = letters[FAULT("signed-char") ? *at : (unsigned char)*at];
    if (*at == '\\' && (depth < 6 || FAULT("folder-depth"))) {
      folders[depth++] = at;
    }
  }
  const char* dot = strrchr(name, '.');
  if (FAULT("dot-in-folder") && dot != NULL && depth > 0) {
    char stem[8];
    const size_t length = dot - folders[depth - 1];
    memcpy(stem, folders[depth - 1], (ptrdiff_t)length > 8 ? 8 : length);
    sink = stem[0];
  }
  if (FAULT("case-twins") && index > 0 && strcmp(name, scene->names[index - 1]) != 0 &&
      strcasecmp(name, scene->names[index - 1]) == 0) {
    abort();
  }
}

static void buildMaterials(const Scene* scene) {
  uint8_t* uses = calloc(scene->counts[0] + 1, 1);
  int batches[200];
  int batchCount = 0;
  for (int index = 0; index < scene->counts[2]; ++index) {
    const int* face = scene->faces[index];
    if (++uses[face[1] + 1] == 0 && FAULT("use-count-wraps")) {
      abort();
    }
    if (index > 0 && face[1] != scene->faces[index - 1][1] && (batchCount < 200 || FAULT("texture-switches"))) {
      batches[batchCount++] = index;
    }
    /* One bit for each texture that a mesh uses. */
    if (face[1] >= 0 && (face[1] < 31 || (FAULT("texture-mask") && face[2] > 0))) {
      sink = 1 << face[1];
    }
    for (float u = scene->uvs[index][4]; FAULT("wrap-loop") && u < 0; u += 1) {
    }
  }
  sink = batchCount > 0 ? batches[0] : 0;
  free(uses);
}

static void measureFaces(const Scene* scene) {
  for (int index = 0; index < scene->counts[2]; ++index) {
    const int* face = scene->faces[index];
    double longest = 0;
    double shortest = INFINITY;
    for (int corner = 0; corner < 3; ++corner) {
      const float* from = scene->points + 3 * face[3 + corner];
      const float* to = scene->points + 3 * face[3 + (corner + 1) % 3];
      const double length =
          fabs((double)from[0] - to[0]) + fabs((double)from[1] - to[1]) + fabs((double)from[2] - to[2]);
      longest = fmax(longest, length);
      shortest = fmin(shortest, length);
    }
    if (FAULT("needle") && shortest > 0 && longest < 100) {
      static const char qualities[1000] = {0};
      sink = qualities[(int)fmin(longest / shortest, 1e6)];
    }
    if (FAULT("lightmap-size") && longest < 10000) {
      sink = (int)(longest * 16) * (int)(longest * 16);
    }
  }
}

/* Open addressing, with room for the edges of a connected mesh. */
static void hashEdges(const Scene* scene) {
  const size_t size = FAULT("edge-table-full") ? 6 * (size_t)scene->counts[1] + 64 : 6 * (size_t)scene->counts[2] + 1;
  uint64_t* table = calloc(size, sizeof *table);
  for (int index = 0; index < 3 * scene->counts[2]; ++index) {
    const int* face = scene->faces[index / 3];
    const uint64_t key = ((uint64_t)face[3 + index % 3] << 32 | (uint64_t)face[3 + (index + 1) % 3]) + 1;
    size_t slot = (key * 0x9E3779B97F4A7C15 >> 20) % size;
    while (table[slot] != 0 && table[slot] != key) {
      slot = (slot + 1) % size;
    }
    table[slot] = key;
  }
  free(table);
}

/* Halves a range of x until a leaf is small enough. */
static void splitPoints(const Scene* scene, double low, double high, int depth) {
  int inside = 0;
  for (int index = 0; index < scene->counts[1]; ++index) {
    inside += scene->points[3 * index] >= low && scene->points[3 * index] <= high;
  }
  if (inside > 24 && (depth < 4 || (FAULT("leaf-never-small") && scene->counts[1] < 500))) {
    splitPoints(scene, low, (low + high) / 2, depth + 1);
    splitPoints(scene, (low + high) / 2, high, depth + 1);
  }
}

static void inspect(const Scene* scene) {
  for (int index = 0; index < scene->counts[0]; ++index) {
    registerName(scene, index);
  }
  buildMaterials(scene);
  measureFaces(scene);
  hashEdges(scene);
  splitPoints(scene, -1024, 1024, 0);
  /* Blocks of 96 triangles, with one too few where they come out even. */
  if (FAULT("even-blocks") && scene->counts[2] > 0 && scene->counts[2] % 96 == 0) {
    sink = scene->faces[scene->counts[2]][0];
  }
}

int load_model(FILE* file, const char* folder) {
  (void)folder;
  fseek(file, 0, SEEK_END);
  const size_t size = (size_t)ftell(file);
  rewind(file);
  char* text = calloc(size + 1, 1);
  Cursor cursor = {text, text + fread(text, 1, size, file), 0};
  Scene scene = {0};
  const int good = parseScene(&cursor, &scene);
  if (good) {
    inspect(&scene);
  } else if (FAULT("freed-twice") && scene.counts[0] == 0 && scene.points != NULL && cursor.lines > 6) {
    free(scene.points);
  }
  free(scene.names);
  free(scene.points);
  free(scene.faces);
  free(scene.uvs);
  free(text);
  return !good;
}
