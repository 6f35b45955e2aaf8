// The values of the Language Server Protocol.
#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "neurosis/change.hpp"
#include "server/positions.hpp"

namespace neurosis::server {

/// Never copy or print a client's array or object: both recurse, and it may be nested a million deep.
using Json = nlohmann::json;

enum class ErrorCode : std::int32_t {
  Parse = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  Internal = -32603,
  NotInitialized = -32002,
  Cancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// Becomes the answer to a request.
struct Refusal : std::runtime_error {
  Refusal(ErrorCode why, const std::string& message) : std::runtime_error(message), code(why) {}

  ErrorCode code;
};

/// A discarded value if it is not JSON. A byte that is not UTF-8, or half of a surrogate pair, becomes one character
/// of the same width, since to lose a change would put the text out of step with the editor's.
Json parseMessage(std::string_view body);
std::string toText(const Json& value);

/// The value at this path of keys, or null.
const Json& member(const Json& value, std::initializer_list<const char*> keys);
bool lists(const Json& array, std::string_view word);

/// These throw `Refusal` unless the member is there, and of that type.
const std::string& stringAt(const Json& object, const char* key);
std::int64_t integerAt(const Json& object, const char* key);
const Json& arrayAt(const Json& object, const char* key);
TextPosition positionAt(const Json& object, const char* key);
TextRange rangeAt(const Json& object, const char* key);

Json rangeJson(const LineIndex& lines, Span span);
Json locationJson(const std::string& uri, const LineIndex& lines, Span span);
/// The smallest edits that make these changes to the indexed text.
Json editsJson(const LineIndex& lines, std::string_view newText, std::span<const Change> changes);

/// What the client said of itself at the start.
struct Client {
  Client() = default;
  explicit Client(const Json& initializeParams);

  Encoding encoding = Encoding::Utf16;
  /// It asks for an action's edit once the action is chosen.
  bool resolvesEdits = false;
  /// It refuses an edit that names another version of the text.
  bool checksVersions = false;
  /// False where git must not be run.
  bool allowsHistory = true;
  std::vector<std::string> folderUris;
};

}  // namespace neurosis::server
