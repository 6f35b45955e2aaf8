#include <array>

#include "check.hpp"

namespace neurosis::rules {
namespace {

/// "aux.png" and "COM1 .dat" are devices too: Windows goes by what comes before the first dot, less its last blanks.
bool isDeviceName(std::string_view name) {
  std::string stem = asciiLower(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  constexpr auto plain = std::to_array<std::string_view>({"con", "prn", "aux", "nul", "conin$", "conout$"});
  constexpr auto numbers = std::to_array<std::string_view>(
      {"1", "2", "3", "4", "5", "6", "7", "8", "9", "\xC2\xB9", "\xC2\xB2", "\xC2\xB3"});
  const bool isPort = stem.starts_with("com") || stem.starts_with("lpt");
  return std::ranges::count(plain, stem) > 0 || (isPort && std::ranges::count(numbers, stem.substr(3)) > 0);
}

/// Why Windows cannot have a file or folder of this name. Empty if it can.
std::string whyNotOnWindows(std::string_view name) {
  const auto* const forbidden = std::ranges::find_if(name, [](char byte) {
    return static_cast<unsigned char>(byte) < ' ' || std::ranges::count(std::string_view(R"(<>:"\|?*)"), byte) > 0;
  });
  if (forbidden != name.end()) {
    return fmt::format("no name there may hold {}", quote({forbidden, 1}));
  }
  if (name != ".." && (name.ends_with('.') || name.ends_with(' '))) {
    return fmt::format("{} ends in a {}", quoteName(name), name.ends_with('.') ? "dot" : "blank");
  }
  for (std::string_view rest = name; !rest.empty();) {
    const Character character = firstCharacter(rest);
    if (character.codePoint == Character::notUtf8) {
      return fmt::format("{} is not UTF-8", quoteName(name));
    }
    rest.remove_prefix(character.bytes.size());
  }
  return isDeviceName(name) ? fmt::format("{} is the name of a device there", quoteName(name)) : "";
}

/// What follows the file's path in a message. Empty if nothing is wrong.
std::string problemWith(const ProjectFile& file) {
  for (const std::string_view name : split(file.path, "/")) {
    if (const std::string why = whyNotOnWindows(name); !why.empty()) {
      return "cannot be checked out on Windows: " + why;
    }
  }
  // Windows takes 259 characters, of which the work tree's own folder has at least four, as "C:\a\" shows.
  constexpr std::size_t longestPath = 254;
  if (file.path.size() > longestPath && countCharacters(file.path) > longestPath) {
    return fmt::format("cannot be checked out on Windows: the path has over {} characters", longestPath);
  }
  if (file.twin.empty()) {
    return {};
  }
  const bool isSameCase = composed(file.path).starts_with(composed(file.twin));
  return fmt::format(
      "collides with {} on {}", quoteName(file.twin),
      isSameCase ? "macOS: they differ only in Unicode form" : "Windows and macOS: they differ only in letter case");
}

void checkPortableName(Context& context, Findings& findings) {
  const auto check = [&](const ProjectFile& file, std::optional<Index> texture) {
    const std::string problem = problemWith(file);
    if (problem.empty()) {
      return;
    }
    findings.report(texture ? Subject::texture(*texture) : Subject{}, [&] {
      Diagnostic finding = texture ? context.about(Section::Textures, *texture) : Diagnostic{};
      finding.message = fmt::format("{} {} {}", texture ? "texture" : "the model", quoteName(file.path), problem);
      finding.help = texture ? "rename it with `git mv`, and in the models that use it" : "rename it with `git mv`";
      return finding;
    });
  };
  check(context.textures.modelFile(), std::nullopt);
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    check(context.textureFile(texture).place, texture);
  }
}

}  // namespace

extern constexpr Rule portableName{
    .name = "portable-name",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .summary = "A model or texture has a path that another system cannot hold",
    .explanation =
        "Windows has no file or folder whose name holds one of < > : \" \\ | ? * or a control character, ends in a dot "
        "or a blank, or is that of a device such as CON, AUX, NUL or COM1, with any extension. Git refuses to check "
        "such a path out there, or one of over 254 characters. Two names that differ only in letter case or Unicode "
        "form are one file on Windows or macOS, so one overwrites the other. Only the path within the project counts.",
    .bad = {R"(0.5
1 3 1
aux.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)",
            "The folder holds aux.png."},
    .good = {examples::texturedTriangle},
    .check = checkPortableName,
};

}  // namespace neurosis::rules
