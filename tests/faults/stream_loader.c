/* A game's loader: fscanf, then normals, adjacency and a collision grid. */
#include <math.h>
#include <stdint.h>

#include "planted.h"

enum { MostRecords = 500000, MostMeshes = 64, GridSide = 16 };

typedef struct {
  int texture;
  int mesh;
  int corners[3];
  float uvs[6];
} Triangle;

typedef struct {
  int textureCount;
  int pointCount;
  int triangleCount;
  int* textureUses;
  float (*points)[3];
  Triangle* triangles;
} Model;

/* Keeps results from being optimised away. */
static volatile int sink;

static void* allocate(int count, size_t size) {
  return calloc(FAULT("count-overflow") ? (uint32_t)((uint32_t)count * size) : (size_t)count * size, 1);
}

static int readReal(FILE* file, float* value) {
  char word[48];
  char* end = NULL;
  if (fscanf(file, FAULT("number-buffer") ? "%s" : "%47s", word) != 1) {
    return 0;
  }
  *value = strtof(word, &end);
  return *end == '\0' && isfinite(*value);
}

static int readTexture(FILE* file) {
  char name[128];
  char path[128];
  if (FAULT("end-of-file-loop")) {
    while (fgetc(file) != '\n') {
    }
  }
  if (fscanf(file, FAULT("name-buffer") ? "%s" : "%127s", name) != 1) {
    return 0;
  }
  if (FAULT("path-buffer")) {
    sink = sprintf(path, "data/textures/%s", name);
  }
  if (FAULT("name-as-format")) {
    sink = snprintf(path, sizeof path, name, 0);
  }
  const char* extension = strrchr(name, '.');
  if (extension != NULL || FAULT("name-without-extension")) {
    sink = extension[1] == 'b';
  }
  return 1;
}

static int readPoint(FILE* file, Model* model, int position) {
  int number = 0;
  if (fscanf(file, "%d", &number) != 1 || (number != position && !FAULT("point-number"))) {
    return 0;
  }
  float* point = model->points[number];
  return readReal(file, point) && readReal(file, point + 1) && readReal(file, point + 2);
}

static int readTriangle(FILE* file, Model* model, Triangle* triangle) {
  int* corners = triangle->corners;
  if (fscanf(file, "%*d %d %d %d %d %d", &triangle->texture, &triangle->mesh, corners, corners + 1, corners + 2) != 5 ||
      triangle->texture < -1 || triangle->texture >= model->textureCount) {
    return 0;
  }
  for (int corner = 0; corner < 3; ++corner) {
    if ((corners[corner] < 0 && !FAULT("negative-reference")) ||
        corners[corner] >= model->pointCount + FAULT("reference-off-by-one")) {
      return 0;
    }
    if (FAULT("short-index")) {
      corners[corner] = (int16_t)corners[corner];
    }
    sink = model->points[corners[corner]][0] > 0;
  }
  for (int index = 0; index < 6; ++index) {
    if (!readReal(file, triangle->uvs + index)) {
      return 0;
    }
  }
  if (triangle->texture >= 0 || FAULT("no-texture")) {
    ++model->textureUses[triangle->texture];
  }
  return triangle->mesh >= 0 && (triangle->mesh < MostMeshes || FAULT("mesh-index"));
}

static int readModel(FILE* file, Model* model) {
  float version = 0;
  if (!readReal(file, &version) || version != 0.5F ||
      fscanf(file, "%d %d %d", &model->textureCount, &model->pointCount, &model->triangleCount) != 3 ||
      model->textureCount < 0 || model->pointCount < 0 || model->triangleCount < 0 ||
      model->textureCount > MostRecords || model->triangleCount > MostRecords ||
      (model->pointCount > MostRecords && !FAULT("count-overflow"))) {
    return 0;
  }
  model->textureUses = allocate(FAULT("texture-array") ? 32 : model->textureCount, sizeof(int));
  model->points = allocate(model->pointCount, sizeof *model->points);
  model->triangles = allocate(model->triangleCount, sizeof(Triangle));
  int good = model->textureUses != NULL && model->points != NULL && model->triangles != NULL;
  for (int index = 0; good && index < model->textureCount; ++index) {
    good = readTexture(file);
  }
  for (int index = 0; good && index < model->pointCount; ++index) {
    good = readPoint(file, model, index);
  }
  for (int index = 0; good && index < model->triangleCount; ++index) {
    good = readTriangle(file, model, model->triangles + index);
  }
  return good;
}

static void groupMeshes(const Model* model) {
  int sizes[MostMeshes] = {0};
  int meshes = 0;
  for (int index = 0; index < model->triangleCount; ++index) {
    meshes += sizes[model->triangles[index].mesh]++ == 0;
  }
  if (meshes > 0 || FAULT("no-triangles")) {
    sink = model->triangleCount / meshes;
  }
}

static void fillIndexBuffer(const Model* model) {
  const int count = 3 * model->triangleCount;
  int* indices = allocate(FAULT("sixteen-bit-count") ? (uint16_t)count : count, sizeof(int));
  for (int index = 0; index < count; ++index) {
    indices[index] = model->triangles[index / 3].corners[index % 3];
  }
  sink = count > 0 ? indices[count - 1] : 0;
  free(indices);
}

static void fillGrid(const Model* model) {
  static int cells[GridSide];
  for (int index = 0; index < model->pointCount; ++index) {
    const float cell = model->points[index][0] / 1024 + GridSide / 2;
    ++cells[(int)(FAULT("far-point") ? cell : fminf(fmaxf(cell, 0), GridSide - 1))];
  }
  sink = cells[0];
}

static void weldPoints(const Model* model) {
  for (int index = 0; index < model->pointCount; ++index) {
    for (int other = FAULT("quadratic-weld") || index < 8 ? 0 : index - 8; other < index; ++other) {
      sink += model->points[index][0] == model->points[other][0] && model->points[index][1] == model->points[other][1];
    }
  }
}

/* The corners at each point, as linked lists of positions in the index buffer, counted from 1. */
typedef struct {
  const Model* model;
  int* first;
  int* next;
  char* seen;
} Adjacency;

static void visitNeighbours(const Adjacency* adjacency, int point) {
  adjacency->seen[point] = 1;
  for (int link = adjacency->first[point]; link != 0; link = adjacency->next[link]) {
    for (int corner = 0; corner < 3; ++corner) {
      const int neighbour = adjacency->model->triangles[(link - 1) / 3].corners[corner];
      if (!adjacency->seen[neighbour]) {
        visitNeighbours(adjacency, neighbour);
      }
    }
  }
}

static void smoothPoint(const Adjacency* adjacency, int point) {
  int faces[64] = {0};
  int count = 0;
  for (int link = adjacency->first[point]; link != 0 && (count < 64 || FAULT("valence"));
       link = adjacency->next[link]) {
    faces[count++] = (link - 1) / 3;
  }
  /* The other triangles on the first one's first edge. */
  int across[4] = {0};
  int sharing = 0;
  for (int face = 1; face < count && (sharing < 4 || FAULT("shared-edge")); ++face) {
    const int* one = adjacency->model->triangles[faces[0]].corners;
    const int* other = adjacency->model->triangles[faces[face]].corners;
    if (one[0] == other[0] && one[1] == other[1]) {
      across[sharing++] = faces[face];
    }
  }
  sink = across[0];
}

static void buildAdjacency(const Model* model) {
  const Adjacency adjacency = {model, calloc(model->pointCount + 1, sizeof(int)),
                               calloc(3 * model->triangleCount + 1, sizeof(int)), calloc(model->pointCount + 1, 1)};
  for (int link = 1; link <= 3 * model->triangleCount; ++link) {
    const int point = model->triangles[(link - 1) / 3].corners[(link - 1) % 3];
    adjacency.next[link] = adjacency.first[point];
    adjacency.first[point] = link;
  }
  for (int point = 0; point < model->pointCount; ++point) {
    smoothPoint(&adjacency, point);
    if (FAULT("recursion") && !adjacency.seen[point]) {
      visitNeighbours(&adjacency, point);
    }
  }
  free(adjacency.first);
  free(adjacency.next);
  free(adjacency.seen);
}

int load_model(FILE* file, const char* folder) {
  (void)folder;
  Model model = {0};
  const int good = readModel(file, &model);
  if (good) {
    groupMeshes(&model);
    fillIndexBuffer(&model);
    fillGrid(&model);
    weldPoints(&model);
    buildAdjacency(&model);
  }
  free(model.textureUses);
  free(model.points);
  free(model.triangles);
  return !good;
}
