/* A small engine's model loader: parses the file, loads its textures, and builds draw and collision data.
 * Texture names follow conventions: wall_n is the normal map of wall, fire_00 and fire_01 are frames of one animation,
 * rock_lod1 marks distant geometry, and sky* is the backdrop. */
/* It stays as it was written, without sight of the generator, and in the style of the code that it stands for.
 * NOLINTBEGIN(bugprone-*, readability-*) */
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdint.h>
#include <strings.h>
#include <sys/stat.h>

#include "planted.h"

enum { MAX_TEXT = 32 << 20, MAX_TEXTURES = 256, MAX_RECORDS = 200000, MAX_FIELDS = 12, MAX_PATH_SIZE = 260 };
enum { MAX_SIDE = 2048, PIXEL_BUDGET = 4 << 20, READ_BUDGET = 32 << 20, MAX_FRAMES = 100, MAX_LODS = 4 };
enum { BATCH_VERTICES = 65535, GRID = 8, LEAF_SIZE = 4, MAX_DEPTH = 32 };

typedef struct {
  double v[3];
} Vec;
typedef struct {
  Vec low, high;
} Box;

/* Pixels are 0xAARRGGBB, top row first. */
typedef struct {
  int width, height;
  uint32_t* pixels;
} Image;
typedef struct Texture {
  char* name;
  char* stem; /* The file's name less folder, extension and frame number. */
  Image image;
  int borrowed, translucent, sky, lod, frame;
  uint32_t average;
  struct Texture* nextFrame;
} Texture;
typedef struct {
  int texture, mesh, point[3], neighbour[3];
  float uv[3][2];
  Vec centre;
} Triangle;
typedef struct {
  int id, first, count, translucent;
} Mesh;
typedef struct {
  Vec position, normal;
  float u, v;
} Vertex;
typedef struct {
  Box box;
  int first, count, left, right;
} Node;

typedef struct {
  const char* folder;
  char *text, *cursor;
  int textureCount, pointCount, triangleCount, meshCount, solidCount, nodeCount;
  long pixelsUsed, bytesRead;
  Texture* textures;
  Vec *points, *normals;
  Triangle* triangles;
  Mesh* meshes;
  Triangle** solids;
  Node* nodes;
  Box bounds;
} Model;

/* Stands in for the renderer. */
static volatile double submitted;

static void* allocate(size_t count, size_t size) {
  void* memory = calloc(count ? count : 1, size);
  if (!memory) {
    abort();
  }
  return memory;
}

/* ---- Parsing ---- */
/* The next line that is not blank, trimmed, in memory that the caller frees. NULL at the end. */
static char* nextLine(Model* m) {
  while (*m->cursor || FAULT("truncated-hang")) {
    size_t length = strcspn(m->cursor, "\r\n");
    const char* start = m->cursor;
    m->cursor += length + (start[length] != '\0');
    if (length == 0) {
      continue;
    }
    char* line = memcpy(allocate(length + 1, 1), start, length);
    char* end = line + length;
    while ((FAULT("blank-line-trim") || end > line) && (end[-1] == ' ' || end[-1] == '\t')) {
      *--end = '\0';
    }
    const char* first = line + strspn(line, " \t");
    if (*first) {
      return memmove(line, first, strlen(first) + 1);
    }
    free(line);
  }
  return NULL;
}

/* Reads a line of numbers, of which the first few are integers. Further fields are ignored. */
static int readRecord(Model* m, int wanted, int integers, double* values) {
  char* line = nextLine(m);
  if (!line) {
    return 0;
  }
  char *fields[MAX_FIELDS], *rest;
  int count = 0;
  for (char* word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
    if (count < MAX_FIELDS || FAULT("extra-fields")) {
      fields[count++] = word;
    }
  }
  int ok = count >= wanted;
  for (int i = 0; ok && i < wanted; i++) {
    char* end;
    values[i] = i < integers ? (double)strtoll(fields[i], &end, 10) : strtof(fields[i], &end);
    ok = !*end && isfinite(values[i]) && (i >= integers || (values[i] >= INT32_MIN && values[i] <= INT32_MAX));
  }
  free(line);
  return ok;
}

static int parseTriangle(Model* m, Triangle* t) {
  double f[MAX_FIELDS];
  if (!readRecord(m, 12, 6, f) || f[1] < -1 || f[1] >= m->textureCount) {
    return 0;
  }
  t->texture = (int)f[1];
  t->mesh = (int)f[2];
  for (int k = 0; k < 3; k++) {
    t->point[k] = (int)f[3 + k];
    t->uv[k][0] = (float)f[6 + 2 * k];
    t->uv[k][1] = (float)f[7 + 2 * k];
    if (t->point[k] < 0 || (FAULT("point-one-past") ? t->point[k] > m->pointCount : t->point[k] >= m->pointCount)) {
      return 0;
    }
  }
  return 1;
}

static int parse(Model* m) {
  double f[4];
  if (!readRecord(m, 1, 0, f) || f[0] != 0.5 || !readRecord(m, 3, 3, f)) {
    return 0;
  }
  if (f[0] < 0 || f[0] > MAX_TEXTURES || f[1] > MAX_RECORDS || f[2] > MAX_RECORDS ||
      (!FAULT("negative-count") && (f[1] < 0 || f[2] < 0))) {
    return 0;
  }
  m->textures = allocate(m->textureCount = (int)f[0], sizeof(Texture));
  m->points = allocate(m->pointCount = (int)f[1], sizeof(Vec));
  m->triangles = allocate(m->triangleCount = (int)f[2], sizeof(Triangle));
  for (int i = 0; i < m->textureCount; i++) {
    if (!(m->textures[i].name = nextLine(m))) {
      return 0;
    }
  }
  for (int i = 0; i < m->pointCount; i++) {
    if (!readRecord(m, 4, 1, f)) {
      return 0;
    }
    if (f[0] != i) {
      if (FAULT("misnumbered-cleanup")) {
        free(m->points);
      }
      return 0;
    }
    m->points[i] = (Vec){{f[1], f[2], f[3]}};
  }
  for (int i = 0; i < m->triangleCount; i++) {
    if (!parseTriangle(m, &m->triangles[i])) {
      return 0;
    }
  }
  return 1;
}

/* ---- Images ---- */
static uint32_t little(const uint8_t* at, int bytes) {
  uint32_t value = 0;
  while (bytes--) {
    value = value << 8 | at[bytes];
  }
  return value;
}

/* One pixel: grey, 5-5-5, BGR or BGRA. */
static uint32_t colour(const uint8_t* at, int bytes) {
  const uint32_t c = little(at, bytes);
  if (bytes == 4) {
    return c;
  }
  return 0xff000000u | (bytes == 1   ? c * 0x010101
                        : bytes == 2 ? (c & 0x7c00) << 9 | (c & 0x3e0) << 6 | (c & 31) << 3
                                     : c);
}

static int createImage(Model* m, Image* image, int64_t width, int64_t height) {
  if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE ||
      m->pixelsUsed + width * height > PIXEL_BUDGET) {
    return 0;
  }
  m->pixelsUsed += width * height;
  *image = (Image){(int)width, (int)height, allocate(width * height, 4)};
  return 1;
}

static void unpackBmpRuns(Image* image, const uint8_t* data, size_t size, int bits, const uint32_t* palette,
                          uint32_t colours) {
  int64_t x = 0, y = 0;
  for (size_t at = 0; at + 2 <= size && y < image->height;) {
    const int run = data[at], code = data[at + 1];
    at += 2;
    if (!run && code == 0) {
      x = 0;
      y++;
    } else if (!run && code == 2 && at + 2 <= size) {
      x += data[at++];
      y += data[at++];
    } else if (!run && code <= 2) {
      return;
    } else {
      const size_t stored = run ? 0 : (code * bits + 15) / 16 * 2;
      if (at + stored > size) {
        return;
      }
      int count = run ? run : code;
      if (bits == 4 && FAULT("bmp-rle4-odd")) {
        count += count & 1; /* Both halves of each byte. */
      } else if (x + count > image->width) {
        count = x < image->width ? (int)(image->width - x) : 0;
      }
      for (int i = 0; i < count && (x < image->width || (i & 1)); i++, x++) {
        const uint32_t byte = run ? code : data[at + i * bits / 8];
        const uint32_t index = bits == 8 ? byte : i & 1 ? byte & 15 : byte >> 4;
        image->pixels[(image->height - 1 - y) * image->width + x] = palette[index < colours ? index : 0];
      }
      at += stored;
    }
  }
}

static int readBmp(Model* m, Image* image, const uint8_t* data, size_t size) {
  if (size < 54 || data[0] != 'B' || data[1] != 'M') {
    return 0;
  }
  const size_t offset = little(data + 10, 4), header = little(data + 14, 4), packing = little(data + 30, 4);
  const int64_t width = (int32_t)little(data + 18, 4), height = (int32_t)little(data + 22, 4), rows = llabs(height);
  const int bits = (int)little(data + 28, 2);
  const int runs = (packing == 1 && bits == 8) || (packing == 2 && bits == 4);
  if (header < 40 || offset > size || (packing && !runs) || width < 1 || width > MAX_SIDE) {
    return 0;
  }
  if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32) {
    return 0;
  }
  uint32_t palette[256] = {0}, colours = 0;
  if (bits <= 8) {
    colours = little(data + 46, 4);
    colours = colours && colours < 1u << bits ? colours : 1u << bits;
    if (14 + header + 4 * colours > size) {
      return 0;
    }
    for (uint32_t i = 0; i < (FAULT("bmp-short-palette") ? 1u << bits : colours); i++) {
      palette[i] = colour(data + 14 + header + 4 * i, 3);
    }
  }
  const size_t stride = (width * bits + 31) / 32 * 4;
  if ((!runs && stride * rows > size - offset) || !createImage(m, image, width, rows)) {
    return 0;
  }
  if (runs) {
    unpackBmpRuns(image, data + offset, size - offset, bits, palette, colours);
    return 1;
  }
  uint8_t* row = allocate(FAULT("bmp-row-padding") ? (size_t)(width * bits + 7) / 8 : stride, 1);
  for (int64_t y = 0; y < rows; y++) {
    memcpy(row, data + offset + y * stride, stride);
    uint32_t* out = image->pixels + (height > 0 || FAULT("bmp-top-down") ? height - 1 - y : y) * width;
    for (int x = 0; x < width; x++) {
      const uint8_t* at = row + x * bits / 8;
      out[x] =
          bits > 8 ? colour(at, bits == 16 ? 2 : 3) : palette[*at >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)];
    }
  }
  free(row);
  return 1;
}

/* True colour or grey, plain or run-length coded. A file that ends early keeps the pixels that it has. */
static int readTga(Model* m, Image* image, const uint8_t* data, size_t size) {
  if (size < 18 || data[1] || ((data[2] & ~8) != 2 && (data[2] & ~8) != 3)) {
    return 0;
  }
  const int width = (int)little(data + 12, 2), height = (int)little(data + 14, 2), bytes = data[16] / 8;
  if (bytes < 1 || bytes > 4 || !createImage(m, image, width, height)) {
    return 0;
  }
  size_t at = 18 + data[0];
  for (int x = 0, y = 0; y < height && at < size;) {
    const int packet = data[2] & 8 ? data[at++] : 0;
    uint32_t* row = image->pixels + (data[17] & 32 ? y : height - 1 - y) * width;
    for (int left = (packet & 127) + 1; left > 0 && y < height; left--) {
      if (at + bytes > size) {
        return 1;
      }
      row[x++] = colour(data + at, bytes);
      at += packet < 128 || left == 1 ? bytes : 0;
      if (x >= width && (left == 1 || !FAULT("tga-run-across-rows"))) {
        x = 0;
        if (++y < height) {
          row += data[17] & 32 ? width : -width;
        }
      }
    }
  }
  return 1;
}

static int readImage(Model* m, Image* image, const char* name) {
  const char* dot = strrchr(name, '.');
  if (name[0] == '/' || strchr(name, ':') || strstr(name, "..") || (!dot && !FAULT("no-extension"))) {
    return 0;
  }
  const int tga = dot[1] && !strcasecmp(dot + 1, "tga");
  char path[4096];
  struct stat info;
  if (snprintf(path, sizeof path, "%s/%s", m->folder, name) >= (int)sizeof path || stat(path, &info) ||
      !S_ISREG(info.st_mode) || info.st_size > READ_BUDGET - m->bytesRead) {
    return 0;
  }
  FILE* file = fopen(path, "rb");
  if (!file) {
    return 0;
  }
  uint8_t* data = allocate(info.st_size, 1);
  const size_t size = fread(data, 1, info.st_size, file);
  fclose(file);
  m->bytesRead += size;
  const int ok = tga ? readTga(m, image, data, size) : readBmp(m, image, data, size);
  free(data);
  return ok;
}

/* Halves the image down to one pixel, and returns that pixel. */
static uint32_t buildMipmaps(Image level) {
  uint32_t* owned = NULL;
  while (level.width > 1 || level.height > 1) {
    Image next = {level.width > 1 ? level.width / 2 : 1, level.height > 1 ? level.height / 2 : 1, NULL};
    next.pixels = allocate(next.width * next.height, 4);
    const int right = level.width > 1, down = level.height > 1 || FAULT("mipmap-oblong") ? level.width : 0;
    for (int i = 0; i < next.width * next.height; i++) {
      const uint32_t* p = level.pixels + i / next.width * 2 * level.width + i % next.width * 2;
      const uint32_t block[4] = {p[0], p[right], p[down], p[down + right]};
      for (int k = 0; k < 4; k++) {
        next.pixels[i] += block[k] >> 2 & 0x3f3f3f3f;
      }
    }
    free(owned);
    owned = next.pixels;
    level = next;
  }
  const uint32_t last = level.pixels[0];
  free(owned);
  return last;
}

/* ---- Textures ---- */
static void readConventions(Texture* t) {
  for (char* c = t->name; (c = strchr(c, '\\'));) {
    *c = '/';
  }
  const char* slash = strrchr(t->name, '/');
  char stem[MAX_PATH_SIZE];
  if (FAULT("long-name")) {
    strcpy(stem, slash ? slash + 1 : t->name);
  } else {
    snprintf(stem, sizeof stem, "%s", slash ? slash + 1 : t->name);
  }
  char* dot = strrchr(stem, '.');
  if (dot) {
    *dot = '\0';
  }
  char* suffix = strrchr(stem, '_');
  const size_t digits = suffix ? strspn(suffix + 1, "0123456789") : 0;
  t->sky = !strncasecmp(stem, "sky", 3);
  t->frame = -1;
  if (digits && !suffix[1 + digits] && strtol(suffix + 1, NULL, 10) < MAX_FRAMES) {
    t->frame = atoi(suffix + 1);
    *suffix = '\0';
  } else if (suffix && !strncasecmp(suffix, "_lod", 4) && suffix[4] >= '0' && suffix[4] < '0' + MAX_LODS) {
    t->lod = suffix[4] - '0';
  }
  t->stem = strcpy(allocate(strlen(stem) + 1, 1), stem);
}

static void loadTexture(Model* m, Texture* t) {
  readConventions(t);
  for (const Texture* other = m->textures; other < t; other++) {
    if (!strncasecmp(other->name, t->name, FILENAME_MAX)) {
      t->image = other->image;
      t->average = other->average;
      t->translucent = other->translucent;
      t->borrowed = !FAULT("shared-texture");
      return;
    }
  }
  if (!readImage(m, &t->image, t->name)) {
    t->image = (Image){8, 8, allocate(64, 4)};
    for (int i = 0; i < 64; i++) {
      t->image.pixels[i] = (i ^ i / 8) & 1 ? 0xffff00ffu : 0xff000000u;
    }
  }
  for (int i = 0; i < t->image.width * t->image.height; i++) {
    t->translucent |= t->image.pixels[i] >> 24 < 255;
  }
  t->average = buildMipmaps(t->image);
}

/* Joins the frames of the animation that a texture belongs to into a ring. */
static void linkFrames(Model* m, const Texture* member) {
  Texture* frames[MAX_FRAMES] = {0};
  int first = member->frame, last = member->frame;
  for (Texture* t = m->textures; t < m->textures + m->textureCount; t++) {
    if (t->frame >= 0 && !strcasecmp(t->stem, member->stem)) {
      frames[t->frame] = t;
      first = t->frame < first ? t->frame : first;
      last = t->frame > last ? t->frame : last;
    }
  }
  Texture* previous = frames[last];
  for (int i = first; i <= last; i++) {
    if (frames[i] || FAULT("frame-gap")) {
      previous->nextFrame = frames[i];
      previous = frames[i];
    }
  }
}

/* Bakes light from the front into a texture that has a normal map. */
static void bakeRelief(Model* m, Texture* base) {
  const size_t length = strlen(base->stem);
  for (const Texture* t = m->textures; t < m->textures + m->textureCount; t++) {
    if (strncasecmp(t->stem, base->stem, length) ||
        (strcasecmp(t->stem + length, "_n") && strcasecmp(t->stem + length, "_normal"))) {
      continue;
    }
    const Image *to = &base->image, *map = &t->image;
    for (int i = 0; i < to->width * to->height; i++) {
      const int x = i % to->width * map->width / to->width, y = i / to->width * map->height / to->height;
      if ((map->pixels[FAULT("normal-map-size") ? i : y * map->width + x] & 255) < 192) {
        to->pixels[i] = (to->pixels[i] & 0xff000000u) | (to->pixels[i] >> 1 & 0x7f7f7f);
      }
    }
    return;
  }
}

/* The pixel under the middle of a triangle. Textures repeat. */
static uint32_t sample(const Image* image, const Triangle* t) {
  int at[2];
  for (int k = 0; k < 2; k++) {
    const int side = k ? image->height : image->width;
    const double middle = ((double)t->uv[0][k] + t->uv[1][k] + t->uv[2][k]) / 3;
    at[k] = (int)((FAULT("cutout-negative-uv") ? fmod(middle, 1) : middle - floor(middle)) * side) % side;
  }
  return image->pixels[at[1] * image->width + at[0]];
}

/* ---- Geometry ---- */
static const Box EMPTY = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};

static void extend(Box* box, Vec p) {
  for (int k = 0; k < 3; k++) {
    box->low.v[k] = fmin(box->low.v[k], p.v[k]);
    box->high.v[k] = fmax(box->high.v[k], p.v[k]);
  }
}

static double magnitude(Vec a) {
  return sqrt(a.v[0] * a.v[0] + a.v[1] * a.v[1] + a.v[2] * a.v[2]);
}

/* As long as twice the triangle's area. */
static Vec faceNormal(const Model* m, const Triangle* t) {
  const double *a = m->points[t->point[0]].v, *b = m->points[t->point[1]].v, *c = m->points[t->point[2]].v;
  Vec n;
  for (int k = 0; k < 3; k++) {
    const int i = (k + 1) % 3, j = (k + 2) % 3;
    n.v[k] = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
  }
  return n;
}

typedef struct {
  double key[3];
  int item;
} Entry;

static int compareEntries(const void* left, const void* right) {
  const Entry *a = left, *b = right;
  for (int k = 0; k < 3; k++) {
    if (a->key[k] != b->key[k]) {
      return a->key[k] < b->key[k] ? -1 : 1;
    }
  }
  return 0;
}

/* Merges points that nearly coincide, then sums the normals of the faces around each. */
static void weldAndShade(Model* m) {
  Entry* entries = allocate(m->pointCount, sizeof(Entry));
  int* merged = allocate(m->pointCount, sizeof(int));
  m->bounds = EMPTY;
  for (int i = 0; i < m->pointCount; i++) {
    const double* p = m->points[i].v;
    entries[i] = (Entry){{round(p[0] * 4096), round(p[1] * 4096), round(p[2] * 4096)}, i};
    extend(&m->bounds, m->points[i]);
  }
  qsort(entries, m->pointCount, sizeof(Entry), compareEntries);
  for (int i = 0; i < m->pointCount; i++) {
    const int same = i && !compareEntries(&entries[i - 1], &entries[i]);
    merged[entries[i].item] = same ? merged[entries[i - 1].item] : entries[i].item;
  }
  m->normals = allocate(m->pointCount, sizeof(Vec));
  for (Triangle* t = m->triangles; t < m->triangles + m->triangleCount; t++) {
    for (int k = 0; k < 3; k++) {
      t->point[k] = merged[t->point[k]];
    }
    const Vec n = faceNormal(m, t);
    for (int i = 0; i < 9; i++) {
      m->normals[t->point[i / 3]].v[i % 3] += n.v[i % 3];
      t->centre.v[i % 3] += m->points[t->point[i / 3]].v[i % 3] / 3;
    }
  }
  free(entries);
  free(merged);
}

/* Finds the triangle across each edge, for shadow silhouettes. */
static void findNeighbours(Model* m) {
  Entry* edges = allocate(3 * m->triangleCount, sizeof(Entry));
  int count = 0;
  for (int i = 0; i < 3 * m->triangleCount; i++) {
    Triangle* t = &m->triangles[i / 3];
    const int a = t->point[i % 3], b = t->point[(i + 1) % 3];
    t->neighbour[i % 3] = -1;
    if (magnitude(faceNormal(m, t)) > 0) {
      edges[count++] = (Entry){{a < b ? a : b, a < b ? b : a, 0}, i};
    }
  }
  qsort(edges, count, sizeof(Entry), compareEntries);
  for (int i = 0, end = 0; i < count; i = end) {
    int sides[2], found = 0;
    for (; end < count && !compareEntries(&edges[i], &edges[end]); end++) {
      if (found < 2 || FAULT("three-faces-on-edge")) {
        sides[found++] = edges[end].item;
      }
    }
    for (int k = 0; found == 2 && k < 2; k++) {
      m->triangles[sides[k] / 3].neighbour[sides[k] % 3] = sides[1 - k] / 3;
    }
  }
  free(edges);
}

/* ---- Drawing ---- */
static const Texture* textureOf(const Model* m, const Triangle* t) {
  return t->texture < 0 ? NULL : &m->textures[t->texture];
}

static int compareTriangles(const void* left, const void* right) {
  const Triangle *a = left, *b = right;
  return a->mesh != b->mesh ? (a->mesh < b->mesh ? -1 : 1) : a->texture - b->texture;
}

static void groupMeshes(Model* m) {
  qsort(m->triangles, m->triangleCount, sizeof(Triangle), compareTriangles);
  int capacity = 16;
  Mesh* mesh = NULL;
  m->meshes = allocate(capacity, sizeof(Mesh));
  for (const Triangle* t = m->triangles; t < m->triangles + m->triangleCount; t++) {
    if (!mesh || mesh->id != t->mesh) {
      if (m->meshCount == capacity) {
        m->meshes = realloc(m->meshes, (capacity *= 2) * sizeof(Mesh));
        if (!m->meshes) {
          abort();
        }
        mesh = FAULT("mesh-list-moved") ? mesh : &m->meshes[m->meshCount - 1];
      }
      m->meshes[m->meshCount] = (Mesh){t->mesh, mesh ? mesh->first + mesh->count : 0, 0, 0};
      mesh = &m->meshes[m->meshCount++];
    }
    mesh->count++;
    mesh->translucent |= t->texture >= 0 && textureOf(m, t)->translucent;
  }
}

/* One draw call, with 16-bit indices. */
static void submitBatch(const Model* m, const Triangle* triangles, int count) {
  Vertex* vertices = allocate(3 * count, sizeof(Vertex));
  uint16_t* indices = allocate(3 * count, sizeof(uint16_t));
  for (int i = 0; i < 3 * count; i++) {
    const Triangle* t = &triangles[i / 3];
    Vec n = m->normals[t->point[i % 3]];
    const double length = magnitude(n);
    n = length > 0 ? (Vec){{n.v[0] / length, n.v[1] / length, n.v[2] / length}} : (Vec){{0, 1, 0}};
    vertices[i] = (Vertex){m->points[t->point[i % 3]], n, t->uv[i % 3][0], t->uv[i % 3][1]};
    indices[i] = (uint16_t)i;
  }
  for (int i = 0; i < 3 * count; i++) {
    submitted = vertices[FAULT("signed-indices") ? (int16_t)indices[i] : indices[i]].normal.v[1];
  }
  free(vertices);
  free(indices);
}

static void submitMesh(const Model* m, const Mesh* mesh) {
  const Triangle *detail[MAX_LODS] = {0}, *end = m->triangles + mesh->first + mesh->count;
  for (const Triangle *t = m->triangles + mesh->first, *next = t; t < end; t = next) {
    while (next < end && next->texture == t->texture && 3 * (next - t) < BATCH_VERTICES) {
      next++;
    }
    const Texture* texture = textureOf(m, t);
    detail[texture ? texture->lod : 0] = t;
    /* A mesh that is blended is tinted batch by batch. */
    if (mesh->translucent && (texture || FAULT("blended-untextured"))) {
      submitted = texture->average;
    }
    submitBatch(m, t, (int)(next - t));
  }
  /* Each level of detail fades in from the nearest finer one. */
  for (int level = 1, finer = 0; level < MAX_LODS; level++) {
    if (detail[level]) {
      const Triangle* from = detail[FAULT("lod-skipped") && detail[0] ? level - 1 : finer];
      if (detail[finer]) {
        submitted = magnitude(from->centre) - magnitude(detail[level]->centre);
      }
      finer = level;
    }
  }
}

/* ---- Collision ---- */
/* The sky, distant geometry and the holes of a cut-out stop nothing. */
static void collectSolids(Model* m) {
  m->solids = allocate(m->triangleCount, sizeof(Triangle*));
  for (Triangle* t = m->triangles; t < m->triangles + m->triangleCount; t++) {
    const Texture* texture = textureOf(m, t);
    if (!texture ||
        !(texture->sky || texture->lod || (texture->translucent && sample(&texture->image, t) >> 24 < 16))) {
      m->solids[m->solidCount++] = t;
    }
  }
}

/* Marks the cells of the ground plan that hold something solid, for path finding. */
static void markGrid(const Model* m) {
  uint8_t blocked[GRID][GRID] = {{0}};
  for (int i = 0; i < m->solidCount; i++) {
    int cell[2] = {0, 0};
    for (int k = 0; k < 2; k++) {
      const double low = m->bounds.low.v[2 * k], extent = m->bounds.high.v[2 * k] - low;
      if (extent > 0 || FAULT("flat-grid")) {
        const double at = (m->solids[i]->centre.v[2 * k] - low) / extent * GRID;
        cell[k] = at < 0 ? 0 : at >= GRID ? GRID - 1 : (int)at;
      }
    }
    blocked[cell[0]][cell[1]] = 1;
  }
  submitted = blocked[GRID / 2][GRID / 2];
}

/* Splits at the middle of the longest axis. */
static int buildNode(Model* m, int first, int count, int depth) {
  const int index = m->nodeCount++;
  Node* node = &m->nodes[index];
  Triangle** items = m->solids + first;
  Box centres = EMPTY;
  *node = (Node){EMPTY, first, count, 0, 0};
  for (int i = 0; i < count; i++) {
    extend(&centres, items[i]->centre);
    for (int k = 0; k < 3; k++) {
      extend(&node->box, m->points[items[i]->point[k]]);
    }
  }
  if (count <= LEAF_SIZE || (depth >= MAX_DEPTH - 1 && !FAULT("bvh-deep"))) {
    return index;
  }
  int axis = 0, split = 0;
  for (int k = 1; k < 3; k++) {
    axis = centres.high.v[k] - centres.low.v[k] > centres.high.v[axis] - centres.low.v[axis] ? k : axis;
  }
  for (int i = 0; i < count; i++) {
    Triangle* t = items[i];
    if (t->centre.v[axis] < (centres.low.v[axis] + centres.high.v[axis]) / 2) {
      items[i] = items[split];
      items[split++] = t;
    }
  }
  if ((split == 0 || split == count) && !FAULT("bvh-same-centre")) {
    return index;
  }
  node->left = buildNode(m, first, split, depth + 1);
  node->right = buildNode(m, first + split, count - split, depth + 1);
  return index;
}

/* Counts the triangles near a box. */
static int query(const Model* m, Box box) {
  int stack[MAX_DEPTH] = {0}, size = 1, found = 0;
  while (size) {
    const Node* node = &m->nodes[stack[--size]];
    int touches = 1;
    for (int k = 0; k < 3; k++) {
      touches &= node->box.low.v[k] <= box.high.v[k] && node->box.high.v[k] >= box.low.v[k];
    }
    if (touches && node->left) {
      stack[size++] = node->right;
      stack[size++] = node->left;
    } else if (touches) {
      found += node->count;
    }
  }
  return found;
}

static void buildCollision(Model* m) {
  collectSolids(m);
  if ((FAULT("nothing-solid") ? m->triangleCount : m->solidCount) == 0) {
    return;
  }
  markGrid(m);
  m->nodes = allocate(2 * m->solidCount - 1, sizeof(Node));
  buildNode(m, 0, m->solidCount, 0);
  submitted = query(m, m->bounds);
}

/* ---- Loading ---- */
static void release(Model* m) {
  for (int i = 0; i < m->textureCount; i++) {
    free(m->textures[i].name);
    free(m->textures[i].stem);
    if (!m->textures[i].borrowed) {
      free(m->textures[i].image.pixels);
    }
  }
  void* blocks[] = {m->text, m->textures, m->points, m->normals, m->triangles, m->meshes, m->solids, m->nodes};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
    free(blocks[i]);
  }
}

/* The whole file as a string, or NULL if it is too large. */
static char* readText(FILE* file) {
  char* text = NULL;
  for (size_t size = 0, capacity = 4096; capacity <= MAX_TEXT; capacity *= 2) {
    if (!(text = realloc(text, capacity + 1))) {
      abort();
    }
    size += fread(text + size, 1, capacity - size, file);
    if (size < capacity) {
      text[size] = '\0';
      return text;
    }
  }
  free(text);
  return NULL;
}

int load_model(FILE* file, const char* folder) {
  Model m = {.folder = folder};
  m.cursor = m.text = readText(file);
  const int ok = m.text && parse(&m);
  if (ok) {
    for (int i = 0; i < m.textureCount; i++) {
      loadTexture(&m, &m.textures[i]);
    }
    for (Texture* t = m.textures; t < m.textures + m.textureCount; t++) {
      if (t->frame >= 0 && !t->nextFrame) {
        linkFrames(&m, t);
      }
      if (!t->borrowed) {
        bakeRelief(&m, t);
      }
    }
    weldAndShade(&m);
    groupMeshes(&m);
    findNeighbours(&m);
    for (int i = 0; i < m.meshCount; i++) {
      submitMesh(&m, &m.meshes[i]);
    }
    buildCollision(&m);
  }
  release(&m);
  return !ok;
}
/* NOLINTEND(bugprone-*, readability-*) */
