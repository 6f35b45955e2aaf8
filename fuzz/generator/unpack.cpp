#include "generator/unpack.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "generator/input_folder.hpp"
#include "neurosis/number.hpp"

namespace neurosis::generator {
namespace {

/// Global, since a fuzzer's hooks have no argument for it.
struct Unpacked {
  std::string folder;
  std::optional<InputFolder> files;
  std::string bytes;
  std::string model;

  ~Unpacked() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }
} unpacked;

void writeFiles(std::string_view bytes) {
  unpacked.bytes = bytes;
  unpacked.model = unpacked.files->place(unpack(bytes));
}

/// A target that crashes cannot clean up, so each start removes the folders of processes that are gone.
std::string makeProcessFolder(const std::filesystem::path& parent) {
  constexpr std::string_view prefix = "neurosis-process-";
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename();
    const pid_t owner = name.starts_with(prefix)
                            ? parseInteger(name.substr(prefix.size(), name.rfind('-') - prefix.size())).value_or(0)
                            : 0;
    if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) {
      std::filesystem::remove_all(entry, ignored);
    }
  }
  std::string folder = parent / (std::string(prefix) + std::to_string(getpid()) + "-XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make a folder in '" + parent.string() + "'");
  }
  return folder;
}

}  // namespace

bool targetUnpacks() {
  return unpacked.files.has_value();
}

void unpackAhead(std::string_view bytes) {
  if (targetUnpacks()) {
    writeFiles(bytes);
  }
}

extern "C" const char* neurosis_unpack(const std::uint8_t* data, std::size_t size, const char* folder) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (!unpacked.files) {
    unpacked.folder = makeProcessFolder(folder);
    unpacked.files.emplace(unpacked.folder);
    writeFiles(bytes);
  } else if (bytes != unpacked.bytes) {
    writeFiles(bytes);
  }
  return unpacked.model.c_str();
}

}  // namespace neurosis::generator
