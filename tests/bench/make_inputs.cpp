// Writes the benchmark's models into the current folder, and the same mesh in its peers' formats.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <iostream>

#include "meshes.hpp"
#include "neurosis/geometry.hpp"

namespace neurosis::bench {
namespace {

void save(const std::string& name, std::string_view bytes) {
  std::ofstream file(name, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << bytes;
}

template <typename T>
void appendBytes(std::string& out, const T& value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

struct Spelling {
  std::string_view point = "{} {:.6f} {:.6f} {:.6f}\n";
  std::string_view triangle = "{} {} {} {} {:.6f}\n";
  std::string_view blank = " ";
  std::string_view ending = "\n";
};

std::string spell(const Model& model, const Spelling& spelling = {}) {
  std::string text =
      fmt::format("0.5{0}{0}{1} {2} {3}{0}{0}{4}{0}{0}", spelling.ending, model.textures.size(), model.points.size(),
                  model.triangles.size(), fmt::join(model.textures, spelling.ending));
  for (std::size_t index = 0; index < model.points.size(); ++index) {
    const auto [x, y, z] = model.points[index];
    text += fmt::format(fmt::runtime(spelling.point), index, x, y, z);
  }
  text += spelling.ending;
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    const Triangle triangle = model.triangles[index];
    text += fmt::format(fmt::runtime(spelling.triangle), index, triangle.texture, triangle.mesh,
                        fmt::join(triangle.corners, spelling.blank), fmt::join(triangle.uvs, spelling.blank));
  }
  return text;
}

std::string asStl(const Model& model) {
  std::string bytes(80, ' ');
  appendBytes(bytes, static_cast<std::uint32_t>(model.triangles.size()));
  for (const Corners& corners : model.triangles.corners) {
    appendBytes(bytes, Point{});
    for (const std::int32_t point : corners) {
      appendBytes(bytes, model.points[point]);
    }
    appendBytes(bytes, std::uint16_t{0});
  }
  return bytes;
}

/// With one texture coordinate for each point, which is a sixth of what the .dat holds.
std::string asObj(const Model& model) {
  std::string text;
  for (std::size_t point = 0; point < model.points.size(); ++point) {
    const Uvs& uvs = model.triangles.uvs[point];
    text += fmt::format("v {:.6f}\nvt {:.6f} {:.6f}\n", fmt::join(model.points[point], " "), uvs[0], uvs[1]);
  }
  for (const auto& [a, b, c] : model.triangles.corners) {
    text += fmt::format("f {0}/{0} {1}/{1} {2}/{2}\n", a + 1, b + 1, c + 1);
  }
  return text;
}

std::string asGlb(const Model& model) {
  std::string data;
  for (const Point& point : model.points) {
    appendBytes(data, point);
  }
  const std::size_t pointBytes = data.size();
  for (const Corners& corners : model.triangles.corners) {
    appendBytes(data, corners);
  }
  const Bounds bounds = *boundsOf(model);
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],)"
      R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}],"buffers":[{{"byteLength":{}}}],)"
      R"("bufferViews":[{{"buffer":0,"byteLength":{},"target":34962}},{{"buffer":0,"byteOffset":{},"byteLength":{},"target":34963}}],)"
      R"("accessors":[{{"bufferView":0,"componentType":5126,"count":{},"type":"VEC3","min":[{}],"max":[{}]}},)"
      R"({{"bufferView":1,"componentType":5125,"count":{},"type":"SCALAR"}}]}})",
      data.size(), pointBytes, pointBytes, data.size() - pointBytes, model.points.size(), fmt::join(bounds.min, ","),
      fmt::join(bounds.max, ","), 3 * model.triangles.size());
  json.resize((json.size() + 3) / 4 * 4, ' ');
  std::string bytes = "glTF";
  for (const std::size_t word : {std::size_t{2}, 28 + json.size() + data.size(), json.size()}) {
    appendBytes(bytes, static_cast<std::uint32_t>(word));
  }
  bytes += "JSON" + json;
  appendBytes(bytes, static_cast<std::uint32_t>(data.size()));
  return bytes + std::string("BIN\0", 4) + data;
}

void makeInputs(std::size_t triangles, std::size_t smallModels) {
  Model model = torus(triangles);
  save("ordered.dat", spell(model));
  save("ordered.stl", asStl(model));
  save("ordered.obj", asObj(model));
  save("ordered.glb", asGlb(model));
  const Model mixed = shuffled(model);
  save("shuffled.dat", spell(mixed));
  save("shuffled.obj", asObj(mixed));
  save("tenth.dat", spell(torus(triangles / 10)));
  save("crlf.dat",
       spell(torus(triangles, 3000, 4), {"{} {:.6f} {:.6f} {:.6f}\r\n", "{} {} {} {} {:.6f}\r\n", " ", "\r\n"}));
  save("typed.dat", spell(model, {"{}\t{:.4g}\t{:.4g}\t{:.4g}\n", "{}\t{}\t{}\t{}\t{:.2g}\n", "\t"}));
  const Model uneven = irregular(triangles);
  save("irregular.dat", spell(uneven));
  save("irregular.stl", asStl(uneven));
  save("unwelded.dat", spell(unwelded(torus(triangles / 2))));
  save("terrain.dat", spell(terrain(triangles)));
  save("rubble.dat", spell(rubble(triangles)));
  save("copies.dat", spell(copies(triangles / 2)));
  for (const auto& [suffix, size] : {std::pair("", triangles / 2), std::pair("-tenth", triangles / 20)}) {
    save(fmt::format("fan{}.dat", suffix), spell(fan(size, 4)));
    save(fmt::format("one-edge{}.dat", suffix), spell(oneEdge(size, 4)));
    save(fmt::format("needles{}.dat", suffix), spell(needles(size)));
    save(fmt::format("pile{}.dat", suffix), spell(pile(size)));
  }

  Model flipped = model;
  std::swap(flipped.triangles.corners.back()[0], flipped.triangles.corners.back()[1]);
  save("flipped.dat", spell(flipped));
  // Removing point 0 renumbers every line of the file.
  Model spare = model;
  spare.points.insert(spare.points.begin(), Point{});
  for (Corners& corners : spare.triangles.corners) {
    corners = {corners[0] + 1, corners[1] + 1, corners[2] + 1};
  }
  save("spare-point.dat", spell(spare));
  for (Uvs& uvs : model.triangles.uvs) {
    uvs[3] -= 2;
  }
  save("tiled.dat", spell(model));

  for (std::size_t index = 0; index < smallModels; ++index) {
    save(fmt::format("small/{:02}/model{}.dat", index % 50, index), spell(torus(50 + index * 7 % 400, 3, 2)));
  }
}

}  // namespace
}  // namespace neurosis::bench

int main(int argc, char** argv) {
  try {
    if (argc != 3) {
      throw std::invalid_argument("usage: make_inputs TRIANGLES SMALL_MODELS");
    }
    neurosis::bench::makeInputs(std::stoul(argv[1]), std::stoul(argv[2]));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
