// The errors that stand for a whole file.
#include <fmt/format.h>

#include "neurosis/text.hpp"
#include "reader/reading.hpp"

namespace neurosis {
namespace reader {
namespace {

using namespace std::string_view_literals;

/// Whether the text starts with digits or white space, each widened to `width` bytes with zeros.
bool startsWidened(std::string_view text, std::size_t width, std::size_t place) {
  constexpr std::size_t characters = 4;
  if (text.size() < characters * width) {
    return false;
  }
  for (std::size_t at = 0; at < characters * width; ++at) {
    const bool expected =
        at % width == place ? "0123456789.,+ \t\r\n"sv.find(text[at]) != std::string_view::npos : text[at] == '\0';
    if (!expected) {
      return false;
    }
  }
  return true;
}

std::string_view wideEncodingOf(std::string_view text) {
  if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv) || startsWidened(text, 4, 0) ||
      startsWidened(text, 4, 3)) {
    return "UTF-32";
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || startsWidened(text, 2, 0) ||
      startsWidened(text, 2, 1)) {
    return "UTF-16";
  }
  return {};
}

/// What stands between the fields of a table that a spreadsheet or a word processor saved.
std::string_view foreignSeparator(std::string_view text) {
  const std::size_t second = nextFilledLine(text, text.find_first_not_of(" \t\r\n"));
  std::string_view top = text.substr(0, std::min<std::size_t>(nextFilledLine(text, nextFilledLine(text, second)), 400));
  if (top.find("0.5") > 8 && top.find("0,5") > 8) {
    return {};
  }
  top.remove_prefix(std::min(second, top.size()));
  for (const std::string_view separator : {";"sv, ","sv, "\u00A0"sv, "|"sv}) {
    if (top.find(separator) != top.rfind(separator)) {
      return separator;
    }
  }
  return {};
}

}  // namespace

std::optional<FormatError> refuseByStart(std::string_view text) {
  if (const std::string_view encoding = wideEncodingOf(text); !encoding.empty()) {
    return FormatError{FormatRule::Encoding,
                       {.message = fmt::format("this file is saved as {}, but a model is plain 8-bit text", encoding),
                        .help = "save it as UTF-8 without a byte order mark (in Notepad: Save As, Encoding, UTF-8)"}};
  }
  if (isLfsPointer(text)) {
    return FormatError{FormatRule::LfsPointer,
                       {.message = "this is a Git LFS pointer, not the model that it stands for",
                        .help = "fetch the model with `git lfs pull`; in CI, check out with LFS turned on"}};
  }
  return std::nullopt;
}

Diagnostic describeNotAModel(std::string_view text) {
  constexpr std::string_view exclude = "if it is another kind of file, name it under \"exclude\" in datlint.json";
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return {.message = "this file is empty, so it is not a Neurosis model",
            .help = fmt::format("restore its contents; {}", exclude)};
  }
  if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
    return {.message = "this is a binary file, not a Neurosis model", .help = std::string(exclude)};
  }
  if (text.starts_with(R"("0.5")") || text.starts_with(R"("0,5")")) {
    return {.message = "this is not a Neurosis model: its values are in quotes",
            .help = fmt::format("save it as plain text, without quotes and with spaces or tabs between the fields; {}",
                                exclude)};
  }
  if (const std::string_view separator = foreignSeparator(text); !separator.empty()) {
    return {.message = fmt::format("this is not a Neurosis model: its fields are separated by {}", quote(separator)),
            .help = fmt::format("save it with spaces or tabs between the fields; {}", exclude)};
  }
  return {.message = "this does not look like a Neurosis model",
          .help = fmt::format("a model starts with the version, {}, and a line of three counts; {}", formatVersionText,
                              exclude)};
}

}  // namespace reader

bool isLfsPointer(std::string_view bytes) {
  constexpr std::size_t longestPointer = 1024;
  return bytes.size() < longestPointer && (bytes.starts_with("version https://git-lfs.github.com/spec/") ||
                                           bytes.starts_with("version https://hawser.github.com/spec/"));
}

Document refuseTooLarge(std::uint64_t bytes) {
  Document document;
  document.isModel = false;
  document.errors[FormatRule::TooLarge].report([&] {
    return Diagnostic{
        .message = fmt::format("this file has {} bytes, but a model must be under 4 GiB", bytes),
        .help = "split the model; if it is another kind of file, name it under \"exclude\" in datlint.json"};
  });
  return document;
}

}  // namespace neurosis
