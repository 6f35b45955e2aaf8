#include "generator/unpack.hpp"

#include "generator/input_folder.hpp"
#include "generator/scratch_folder.hpp"

namespace neurosis::generator {
namespace {

/// Global, since a fuzzer's hooks have no argument for it.
struct Unpacked {
  std::optional<ScratchFolder> folder;
  std::optional<InputFolder> files;
  std::string bytes;
  std::string model;
} unpacked;

void writeFiles(std::string_view bytes) {
  unpacked.bytes = bytes;
  unpacked.model = unpacked.files->place(unpack(bytes));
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
    unpacked.files.emplace(unpacked.folder.emplace(folder).path());
    writeFiles(bytes);
  } else if (bytes != unpacked.bytes) {
    writeFiles(bytes);
  }
  return unpacked.model.c_str();
}

}  // namespace neurosis::generator
