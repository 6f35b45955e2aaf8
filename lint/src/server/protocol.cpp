#include "server/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neurosis/text.hpp"

namespace neurosis::server {
namespace {

/// Editors slow to a halt over more edits than this, so neighbours are then joined.
constexpr std::size_t mostEdits = 20'000;

/// Whether the text starts with the escape of a surrogate whose second digit is one of these.
bool startsWithSurrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

std::string withSoundUnicode(std::string_view body) {
  std::string sound;
  sound.reserve(body.size());
  while (!body.empty()) {
    const Character character = firstCharacter(body);
    std::size_t length = body.starts_with("\\\\") ? 2 : character.bytes.size();
    if (startsWithSurrogate(body, "89abAB") && startsWithSurrogate(body.substr(6), "cdefCDEF")) {
      length = 12;
      sound += body.substr(0, length);
    } else if (startsWithSurrogate(body, "89abcdefABCDEF")) {
      length = 6;
      sound += "\\ufffd";
    } else {
      sound += character.codePoint == Character::notUtf8 ? "?" : body.substr(0, length);
    }
    body.remove_prefix(length);
  }
  return sound;
}

const Json& requireMember(const Json& object, const char* key, bool (Json::*hasType)() const noexcept,
                          std::string_view type) {
  const Json& value = member(object, {key});
  if (!(value.*hasType)()) {
    throw Refusal(ErrorCode::InvalidParams, fmt::format("\"{}\" must be {}", key, type));
  }
  return value;
}

/// Not within a character, nor between a CR and its LF.
bool isBoundary(std::string_view text, std::size_t at) {
  return at == 0 || at == text.size() || (!isContinuationByte(text[at]) && text.substr(at - 1, 2) != "\r\n");
}

/// Leaves out what the old and the new part start or end with alike.
Change narrowed(Change change, std::string_view oldText, std::string_view newText) {
  const std::string_view before = change.before.in(oldText);
  const std::string_view after = change.after.in(newText);
  auto front = static_cast<Offset>(std::ranges::mismatch(before, after).in1 - before.begin());
  while (front > 0 && !(isBoundary(before, front) && isBoundary(after, front))) {
    --front;
  }
  auto back = static_cast<Offset>(
      std::mismatch(before.rbegin(), before.rend() - front, after.rbegin(), after.rend() - front).first -
      before.rbegin());
  while (back > 0 && !(isBoundary(before, before.size() - back) && isBoundary(after, after.size() - back))) {
    --back;
  }
  return {{change.before.begin + front, change.before.end - back},
          {change.after.begin + front, change.after.end - back}};
}

/// Braces would make an array of two for each member first, which takes several times as long.
Json positionJson(TextPosition position) {
  Json json(Json::value_t::object);
  json.emplace("line", position.line);
  json.emplace("character", position.character);
  return json;
}

}  // namespace

Json parseMessage(std::string_view body) {
  Json message = Json::parse(body, nullptr, false);
  if (message.is_discarded()) {
    message = Json::parse(withSoundUnicode(body), nullptr, false);
  }
  return message;
}

std::string toText(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

const Json& member(const Json& value, std::initializer_list<const char*> keys) {
  static const Json null;
  const Json* reached = &value;
  for (const char* key : keys) {
    const auto found = reached->find(key);
    reached = found == reached->end() ? &null : &*found;
  }
  return *reached;
}

bool lists(const Json& array, std::string_view word) {
  return array.is_array() && std::ranges::any_of(array, [&](const Json& item) {
           return item.is_string() && item.get_ref<const std::string&>() == word;
         });
}

const std::string& stringAt(const Json& object, const char* key) {
  return requireMember(object, key, &Json::is_string, "a string").get_ref<const std::string&>();
}

std::int64_t integerAt(const Json& object, const char* key) {
  return requireMember(object, key, &Json::is_number_integer, "an integer").get<std::int64_t>();
}

const Json& arrayAt(const Json& object, const char* key) {
  return requireMember(object, key, &Json::is_array, "an array");
}

TextPosition positionAt(const Json& object, const char* key) {
  const Json& position = requireMember(object, key, &Json::is_object, "a position");
  const auto count = [&](const char* name) {
    return requireMember(position, name, &Json::is_number_unsigned, "an integer from 0").get<std::size_t>();
  };
  return {count("line"), count("character")};
}

TextRange rangeAt(const Json& object, const char* key) {
  const Json& range = requireMember(object, key, &Json::is_object, "a range");
  const TextPosition start = positionAt(range, "start");
  const TextPosition end = positionAt(range, "end");
  return {std::min(start, end), std::max(start, end)};
}

Json rangeJson(const LineIndex& lines, Span span) {
  Json range(Json::value_t::object);
  range.emplace("start", positionJson(lines.positionOf(span.begin)));
  range.emplace("end", positionJson(lines.positionOf(span.end)));
  return range;
}

Json locationJson(const std::string& uri, const LineIndex& lines, Span span) {
  return {{"uri", uri}, {"range", rangeJson(lines, span)}};
}

Json editsJson(const LineIndex& lines, std::string_view newText, std::span<const Change> changes) {
  Json edits = Json::array();
  const std::size_t joined = (changes.size() + mostEdits - 1) / mostEdits;
  for (std::size_t first = 0; first < changes.size(); first += joined) {
    const Change& last = changes[std::min(first + joined, changes.size()) - 1];
    const Change whole{{changes[first].before.begin, last.before.end}, {changes[first].after.begin, last.after.end}};
    const auto [before, after] = narrowed(whole, lines.text(), newText);
    if (before.begin < before.end || after.begin < after.end) {
      Json& edit = edits.emplace_back(Json::value_t::object);
      edit.emplace("range", rangeJson(lines, before));
      edit.emplace("newText", after.in(newText));
    }
  }
  return edits;
}

Client::Client(const Json& initializeParams) {
  const Json& capabilities = member(initializeParams, {"capabilities"});
  const Json& offered = member(capabilities, {"general", "positionEncodings"});
  for (const Encoding better : {Encoding::Utf32, Encoding::Utf8}) {
    encoding = lists(offered, nameOf(better)) ? better : encoding;
  }
  const Json& actions = member(capabilities, {"textDocument", "codeAction"});
  resolvesEdits =
      member(actions, {"dataSupport"}) == true && lists(member(actions, {"resolveSupport", "properties"}), "edit");
  checksVersions = member(capabilities, {"workspace", "workspaceEdit", "documentChanges"}) == true;
  allowsHistory = member(initializeParams, {"initializationOptions", "history"}) != false;
  const auto addFolder = [&](const Json& uri) {
    if (uri.is_string()) {
      folderUris.push_back(uri.get<std::string>());
    }
  };
  for (const Json& folder : member(initializeParams, {"workspaceFolders"})) {
    addFolder(member(folder, {"uri"}));
  }
  addFolder(member(initializeParams, {"rootUri"}));
}

}  // namespace neurosis::server
