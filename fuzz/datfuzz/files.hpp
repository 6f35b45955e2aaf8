// The system's file functions, for paths as the user typed them. Each throws, naming the path, if it fails.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/files.hpp"

namespace datfuzz {

/// More than any loader should be handed thousands of times.
inline constexpr std::uint64_t largestInputBytes = std::uint64_t{256} << 20;

neurosis::system::Path absolute(const std::string& path);
/// The part before the last slash, or ".".
std::string folderOf(const std::string& path);
bool pathExists(const std::string& path);

/// Only so many of its first bytes, if given. Otherwise it refuses a file above `largestInputBytes`.
std::string readFile(const std::string& path, std::optional<std::size_t> first = std::nullopt);
/// Leaves the old contents if it fails.
void saveFile(const std::string& path, std::string_view bytes);
/// Throws if `output` is one of these files, under whatever name.
void refuseToReplace(const std::string& output, const std::vector<std::string>& inputs);
/// Makes its folders too. False if the path is taken, or a file stands where a folder would have to.
bool addFile(const std::string& path, std::string_view bytes);

void makeFolder(const std::string& path);
/// A file, or a folder with all that it holds. One that is not there is no failure.
void removeAll(const std::string& path);

/// Sorted by name, without the hidden ones.
std::vector<neurosis::system::Entry> entriesOf(const std::string& folder);
/// The files in and below a folder, sorted and without the hidden ones. Links to folders are not followed.
std::vector<std::string> filesUnder(const std::string& folder);

}  // namespace datfuzz
