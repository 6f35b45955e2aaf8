#include "project/texture_library.hpp"

#include <algorithm>

#include "failure.hpp"
#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

bool isInProjectOr(const std::set<Path>& others, const std::optional<Path>& project, const Path& path) {
  return !project || path.isWithin(*project) || isAtOrBelow(others, path);
}

LocatedTexture judgeMatches(TextureSearch& beside, TextureSearch& shared, std::string_view name) {
  using Status = TextureFile::Status;
  const auto isExact = [](const TextureMatches& matches) { return !matches.found.empty() && matches.found[0].isExact; };
  TextureMatches own = beside.find(name);
  if (isExact(own)) {
    return {Status::Found, std::move(own.found[0])};
  }
  TextureMatches others = shared.find(name);
  if (isExact(others)) {
    return {Status::Found, std::move(others.found[0])};
  }
  std::ranges::move(others.found, std::back_inserter(own.found));
  if (own.found.empty()) {
    // A name that climbs out only when tried from a texture folder was not meant for that folder.
    return {own.linksOut || own.climbsOut || others.linksOut ? Status::Outside : Status::Missing};
  }
  const auto isAnother = [&](const TextureMatch& match) { return match.path != own.found[0].path; };
  return {Status::OtherCase, own.found[0], std::ranges::any_of(own.found, isAnother)};
}

Image examineFile(Source& source, const Path& path, std::string_view name) {
  try {
    const Bytes bytes = source.read(path);
    Image image = bytes.isTooLarge() ? Image{.problem = "has 4 GiB or more"} : examineImage(name, bytes.view());
    bytes.requireWhole();
    return image;
  } catch (const NotFetched&) {
    return {.isLfsPointer = true,
            .problem = "has not been fetched into this partial clone, so it cannot be checked",
            .help = "check the file out"};
  }
}

}  // namespace

const TextureLibrary::TextureFolders& TextureLibrary::textureFoldersFor(const TexturePlaces& places) {
  const Configuration* configuration = places.configuration;
  const std::string key = configuration ? configuration->own().path.text() + '\0' + places.project->text() : "";
  return *textureFolders_.get(key, [&] {
    auto folders = std::make_unique<TextureFolders>();
    std::vector<Path> paths;
    for (const auto& [file, written] : configuration ? configuration->textureDirs() : std::vector<WrittenPath>()) {
      if (source_.isInOtherCase(file->folder, written)) {
        continue;
      }
      paths.push_back(source_.follow(file->folder, written).path);
      // Settings may name a folder outside in so many words, but a link cannot make one of a folder inside.
      if (!file->folder.resolve(written).isWithin(*places.project)) {
        folders->outside.insert(paths.back());
      }
    }
    folders->search = std::make_unique<TextureSearch>(
        source_, paths, [&outside = folders->outside, project = places.project](const Path& path) {
          return isInProjectOr(outside, project, path);
        });
    return folders;
  });
}

TextureLibrary::ModelFolder& TextureLibrary::searchesFor(const TexturePlaces& places) {
  return modelFolders_.get(places.folder.text(), [&] {
    const TextureFolders& shared = textureFoldersFor(places);
    // With --config the model may lie outside the project, and what is beside it is still its own.
    const auto isAllowed = [&outside = shared.outside, places](const Path& path) {
      return path.isWithin(places.folder) || isInProjectOr(outside, places.project, path);
    };
    return ModelFolder{std::make_unique<TextureSearch>(source_, std::vector{places.folder}, isAllowed),
                       shared.search.get(), std::make_unique<Memo<LocatedTexture>>()};
  });
}

const LocatedTexture& TextureLibrary::locate(const TexturePlaces& places, std::string_view name) {
  const ModelFolder& searches = searchesFor(places);
  return searches.located->get(std::string(name), [&] {
    return isAbsoluteName(name) ? LocatedTexture{TextureFile::Status::Outside}
                                : judgeMatches(*searches.beside, *searches.shared, name);
  });
}

std::string TextureLibrary::suggest(const TexturePlaces& places, std::string_view name) {
  const ModelFolder& searches = searchesFor(places);
  const std::string beside = searches.beside->suggest(name);
  return beside.empty() ? searches.shared->suggest(name) : beside;
}

const Image& TextureLibrary::examine(const TextureMatch& match, std::string_view name) {
  // A loader goes by the extension in the model, which a link's target need not share.
  const std::string extension = hasImageExtension(name) ? asciiLower(name.substr(name.rfind('.'))) : "";
  return images_.get(match.path.text() + '\0' + extension, [&] {
    if (match.kind != EntryKind::File) {
      return Image{.problem = match.kind == EntryKind::Folder ? "is a folder" : "is not a regular file"};
    }
    return attempt("its texture " + quote(name, 120), [&] { return examineFile(source_, match.path, name); });
  });
}

}  // namespace neurosis::cli
