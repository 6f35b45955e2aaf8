#include "report/scene.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "failure.hpp"
#include "report/describe.hpp"
#include "report/json_output.hpp"

namespace neurosis::cli {
namespace {

/// A small file can declare a picture that fills a browser's memory.
constexpr std::uint32_t longestPictureSide = 8192;
constexpr std::size_t longestSceneLine = 200;
constexpr std::size_t mostSceneTextures = 1024;
constexpr std::array sceneSections{Section::Textures, Section::Points, Section::Triangles};

/// For a document without errors, whose rows hold only numbers and blanks.
void copyRows(const Document& document, Scene& scene) {
  const auto& points = document.sections[Section::Points].lines;
  const auto& triangles = document.sections[Section::Triangles].lines;
  const Offset first = points.front();
  const std::size_t end = lineEnd(document.text, triangles.empty() ? points.back() : triangles.back());
  const std::string_view rows = document.text.substr(first, end - first);
  scene.firstLine = locate(document.text, {&first, 1}).front().line;
  scene.rows.resize(rows.size());
  // Without branches, so that the compiler vectorises it. The CR of a CRLF becomes a blank, like a tab.
  const auto plain = [](char byte, char next) {
    const char lineBreak = next == '\n' ? ' ' : ';';
    const char other = byte == '\n' ? ';' : std::max(byte, ' ');
    return byte == '\r' ? lineBreak : other;
  };
  std::transform(rows.begin(), rows.end() - 1, rows.begin() + 1, scene.rows.begin(), plain);
  scene.rows.back() = plain(rows.back(), ' ');
}

/// Corners become positions, since the lines of a broken file may carry any numbers.
void rewriteRows(const Document& document, Scene& scene) {
  const Model& model = document.model;
  const auto positionOf = [&](std::int32_t corner) {
    const std::optional<Index> position = document.sections[Section::Points].numbering.find(corner);
    return position ? std::int64_t{*position} : -1;
  };
  fmt::memory_buffer rows;
  for (const auto& [x, y, z] : model.points) {
    fmt::format_to(fmt::appender(rows), FMT_COMPILE("0 {} {} {};"), x, y, z);
  }
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    const auto [texture, mesh, corners, uvs] = model.triangles[index];
    fmt::format_to(fmt::appender(rows), FMT_COMPILE("0 {} 0 {} {} {} {} {} {} {} {} {};"), texture,
                   positionOf(corners[0]), positionOf(corners[1]), positionOf(corners[2]), uvs[0], uvs[1], uvs[2],
                   uvs[3], uvs[4], uvs[5]);
  }
  scene.rows = fmt::to_string(rows);
}

void copyTypedLines(const Document& document, Scene& scene) {
  std::vector<Offset> starts;
  for (const Section section : {Section::Points, Section::Triangles}) {
    starts.insert(starts.end(), document.sections[section].lines.begin(), document.sections[section].lines.end());
  }
  for (const Position& position : locate(document.text, starts)) {
    scene.typedLineNumbers.push_back(position.line);
  }
  for (const Offset start : starts) {
    scene.typedLines.push_back(shownStart(lineAt(document.text, start), longestSceneLine));
  }
}

/// From the first point on, the lines that are neither blank nor a point or triangle.
std::size_t countUnreadLines(const Document& document) {
  const std::string_view text = document.text;
  std::size_t lines = 0;
  for (std::size_t at = document.sections[Section::Points].lines.front(); at < text.size(); at = nextLine(text, at)) {
    lines += lineAt(text, at).empty() ? 0U : 1U;
  }
  return lines - std::min(lines, document.model.points.size() + document.model.triangles.size());
}

/// Empty for a sound picture that browsers read. No other file may be embedded: a model can name any file at all.
std::string_view whyNoPicture(Textures& textures, const std::string& name) {
  if (isAbsoluteName(name)) {
    return "an absolute path, which datlint does not follow";
  }
  try {
    const TextureFile file = textures.find(name);
    if (file.status == TextureFile::Status::Outside) {
      return "outside the project, where datlint does not look";
    }
    if (file.status == TextureFile::Status::NotAdded || file.status == TextureFile::Status::Removed) {
      return "not in the commit";
    }
    if (!file.exists()) {
      return "not found";
    }
    if (file.image.isLfsPointer) {
      return "not fetched from Git LFS, or outside the sparse checkout";
    }
    if (!file.image.problem.empty()) {
      return "damaged";
    }
    if (file.image.type == ImageType::Tga) {
      return "TGA cannot be shown, only BMP, PNG and JPEG";
    }
    if (file.image.type == ImageType::Other) {
      return "this type of file cannot be shown, only BMP, PNG and JPEG";
    }
    return std::max(file.image.width, file.image.height) > longestPictureSide ? "too large to show" : "";
  } catch (const Failure&) {
    return "unreadable";
  }
}

std::size_t countIndices(const Elements& elements) {
  return elements.points.size() + elements.triangles.size() + 2 * elements.edges.size();
}

JsonOut jsonOfCounts(const PerSection<std::size_t>& counts) {
  return {{"textures", counts[Section::Textures]},
          {"points", counts[Section::Points]},
          {"triangles", counts[Section::Triangles]}};
}

}  // namespace

bool hasGeometry(const Elements& elements) {
  return countIndices(elements) > 0;
}

Scene sceneOf(const Document& document, Textures& textures) {
  const Model& model = document.model;
  Scene scene;
  for (const Section section : sceneSections) {
    scene.read[section] = model.count(section);
    scene.declared[section] = static_cast<std::size_t>(std::max(0, document.sections[section].declared.value_or(0)));
  }
  if (model.points.empty()) {
    scene.read[Section::Triangles] = 0;
    return scene;
  }
  if (document.errors.empty()) {
    copyRows(document, scene);
  } else {
    rewriteRows(document, scene);
    copyTypedLines(document, scene);
    scene.unreadLines = countUnreadLines(document);
  }
  for (const std::string& name : std::span(model.textures).first(std::min(model.textures.size(), mostSceneTextures))) {
    scene.textures.push_back({.name = shownStart(name, longestSceneLine), .absence = whyNoPicture(textures, name)});
  }
  return scene;
}

std::size_t sizeOf(const Scene& scene) {
  std::size_t bytes = sizeof(Scene) + scene.rows.size() + std::span(scene.typedLineNumbers).size_bytes();
  for (const std::string& line : scene.typedLines) {
    bytes += line.size();
  }
  for (const SceneTexture& texture : scene.textures) {
    bytes += sizeof(SceneTexture) + texture.name.size();
  }
  for (const Marks& marks : scene.marks) {
    bytes += sizeof(Index) * countIndices(marks.elements);
  }
  for (const Elements& change : scene.changes) {
    bytes += sizeof(Index) * countIndices(change);
  }
  return bytes;
}

void appendSceneJson(std::string& out, const Scene& scene) {
  JsonOut json{{"read", jsonOfCounts(scene.read)}, {"declared", jsonOfCounts(scene.declared)},
               {"unreadLines", scene.unreadLines}, {"firstLine", scene.firstLine},
               {"textures", JsonOut::array()},     {"marks", JsonOut::array()}};
  for (const SceneTexture& texture : scene.textures) {
    json["textures"].push_back({{"name", texture.name},
                                {"picture", texture.picture ? JsonOut(*texture.picture) : JsonOut()},
                                {"absence", texture.absence}});
  }
  for (const Marks& marks : scene.marks) {
    json["marks"].push_back({{"rule", allRules()[marks.rule]->name},
                             {"level", nameOf(marks.level)},
                             {"findings", marks.findings},
                             {"elements", jsonElements(marks.elements)}});
  }
  for (const Elements& change : scene.changes) {
    json["changes"].push_back(jsonElements(change));
  }
  if (!scene.typedLines.empty()) {
    json["typed"]["lines"] = scene.typedLines;
    json["typed"]["lineNumbers"] = scene.typedLineNumbers;
  }
  // The rows are most of a scene, and the JSON library would look at each of their bytes.
  out.append(R"({"rows":")").append(scene.rows).append("\",").append(dumpJson(json), 1);
}

std::string packedPicture(std::string_view file) {
  uLongf size = compressBound(static_cast<uLong>(file.size()));
  std::vector<Bytef> packed(size);
  // PNG and JPEG are compressed already.
  if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(file.data()), static_cast<uLong>(file.size()),
                file.starts_with("BM") ? Z_BEST_SPEED : Z_NO_COMPRESSION) != Z_OK) {
    throw std::bad_alloc();
  }
  // fmt would take as long over the digits as zlib did over the file.
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex(2 * std::size_t{size}, '0');
  for (std::size_t at = 0; at < size; ++at) {
    hex[2 * at] = digits[packed[at] / 16];
    hex[2 * at + 1] = digits[packed[at] % 16];
  }
  return hex;
}

}  // namespace neurosis::cli
