#include "system/path.hpp"

#include <algorithm>

#include "neurosis/grammar.hpp"
#include "neurosis/text.hpp"

namespace neurosis::system {
namespace {

constexpr std::string_view bothSlashes = "/\\";

bool isSlash(std::string_view text, std::size_t at) {
  return at < text.size() && bothSlashes.find(text[at]) != std::string_view::npos;
}

/// Removes `host\share` from the front of `path`, and returns it as a root.
std::string takeShare(std::string_view& path) {
  const std::string_view share = path.substr(0, path.find_first_of(bothSlashes, path.find_first_of(bothSlashes) + 1));
  path.remove_prefix(share.size());
  std::string root = "//" + std::string(share);
  std::ranges::replace(root, '\\', '/');
  return root.ends_with('/') ? root : root + '/';
}

/// Removes a drive or a share from the front of `path`, and returns it as a root. Empty if there is none.
std::string takeWindowsRoot(std::string_view& path) {
  // The system writes `\\?\C:\` for `C:\`, and `\\?\UNC\host\share` for `\\host\share`.
  constexpr std::string_view longForm = R"(\\?\)";
  constexpr std::string_view longShare = R"(\\?\UNC\)";
  if (path.starts_with(longShare)) {
    path.remove_prefix(longShare.size());
    return takeShare(path);
  }
  if (path.starts_with(longForm) && path.find(':') == longForm.size() + 1) {
    path.remove_prefix(longForm.size());
  }
  if (path.size() >= 2 && isLetter(path[0]) && path[1] == ':') {
    const char drive = static_cast<char>(path[0] & ~0x20);
    path.remove_prefix(2);
    return {drive, ':', '/'};
  }
  if (isSlash(path, 0) && isSlash(path, 1) && !isSlash(path, 2) &&
      path.find_first_of(bothSlashes, 2) != std::string_view::npos) {
    path.remove_prefix(2);
    return takeShare(path);
  }
  return {};
}

}  // namespace

Path::Path(std::string_view absolute) {
  std::string_view rest = absolute;
  const std::string root = takeWindowsRoot(rest);
  *this = (root.empty() ? Path() : Path(root, root.size())).resolve(absolute);
}

std::string_view Path::name() const {
  return std::string_view(text_).substr(text_.rfind('/') + 1);
}

std::optional<Path> Path::parent() const {
  return text_.size() > rootLength_ ? std::optional(folder()) : std::nullopt;
}

Path Path::folder() const {
  return {text_.substr(0, std::max(text_.rfind('/'), rootLength_)), rootLength_};
}

Path Path::operator/(std::string_view names) const {
  std::string text;
  text.reserve(text_.size() + 1 + names.size());
  text.append(text_).append(text_.size() == rootLength_ || names.empty() ? "" : "/").append(names);
  return {std::move(text), rootLength_};
}

Path::Route Path::route(std::string_view written) const {
  const bool isWindows = rootLength_ > 1;
  const std::string otherRoot = isWindows ? takeWindowsRoot(written) : "";
  const bool startsAtRoot = isWindows ? isSlash(written, 0) : written.starts_with('/');
  Route route{startsAtRoot ? root() : *this, split(written, isWindows ? bothSlashes : "/")};
  // `C:models` goes on from this folder if that is on the same drive.
  if (!otherRoot.empty() && (otherRoot != root().text_ || otherRoot.starts_with('/'))) {
    route.start = {otherRoot, otherRoot.size()};
  }
  std::erase_if(route.steps, [](std::string_view step) { return step.empty() || step == "."; });
  return route;
}

Path Path::resolve(std::string_view written) const {
  auto [path, steps] = route(written);
  for (const std::string_view step : steps) {
    if (step == "..") {
      path = path.folder();
    } else {
      path.text_.append(path.text_.size() == path.rootLength_ ? "" : "/").append(step);
    }
  }
  return path;
}

bool Path::isWithin(const Path& folder) const {
  const std::size_t length = folder.text_.size();
  return rootLength_ == folder.rootLength_ && text_.starts_with(folder.text_) &&
         (length == rootLength_ || length == text_.size() || text_[length] == '/');
}

std::string Path::from(const Path& folder) const {
  const auto below = [&](const Path& above) {
    return text_.substr(std::min(text_.size(), above.text_.size() + (above.text_.size() == rootLength_ ? 0 : 1)));
  };
  if (isWithin(folder)) {
    return *this == folder ? "." : below(folder);
  }
  std::string way;
  for (std::optional<Path> above = folder.parent(); above; above = above->parent()) {
    way += "..";
    if (isWithin(*above)) {
      return *this == *above ? way : way + '/' + below(*above);
    }
    way += '/';
  }
  return text_;
}

bool isAtOrBelow(const std::set<Path>& folders, const Path& path) {
  std::optional<Path> above = folders.empty() ? std::nullopt : std::optional(path);
  while (above && !folders.contains(*above)) {
    above = above->parent();
  }
  return above.has_value();
}

}  // namespace neurosis::system
