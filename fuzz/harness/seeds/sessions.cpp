#include <array>
#include <nlohmann/json.hpp>

#include "harness/seeds/seeds.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::harness {
namespace {

using Message = nlohmann::json;

constexpr std::array sessionUris{"file:///work/a.dat", "file:///work/a.dat",
                                 "file:///c%3A/a.dat", "file://host/share/%zz/../a.dat",
                                 "file:///bad/a.dat",  "untitled:1"};
constexpr std::array sessionRequests{"codeAction",     "codeAction",          "formatting",
                                     "hover",          "definition",          "references",
                                     "documentSymbol", "semanticTokens/full", "semanticTokens/range"};
constexpr std::array sessionKeys{"",         "1", " ", "\n", "\r", "\r\n", "-1 ", ",", "\xC3\xA9", "\xF0\x9F\x98\x80",
                                 "3 0 0 0\n"};

Message anyPosition(Choices& choices) {
  const std::size_t line = choices.below(30);
  return {{"line", line}, {"character", choices.below(24)}};
}

Message anyRange(Choices& choices) {
  const Message start = anyPosition(choices);
  return {{"start", start}, {"end", choices.oneIn(3) ? anyPosition(choices) : start}};
}

Message anyMessage(const char* uri, Choices& choices) {
  Message params{{"textDocument", {{"uri", uri}, {"version", 1}}}};
  switch (choices.below(8)) {
    case 0:
    case 1: {
      const char* const key = choices.pick(sessionKeys);
      params["contentChanges"].push_back({{"text", key}, {"range", anyRange(choices)}});
      return {{"method", "textDocument/didChange"}, {"params", params}};
    }
    case 2:
      params["pictures"] = {1};
      return {{"id", "view"}, {"method", "datlint/preview"}, {"params", params}};
    case 3:
      params["range"] = anyRange(choices);
      params["index"] = choices.below(4);
      return {{"id", 1}, {"method", "codeAction/resolve"}, {"params", {{"title", "Add texture 1"}, {"data", params}}}};
    case 4:
      return {{"method", choices.oneIn(4) ? "textDocument/didClose" : "textDocument/didSave"}, {"params", params}};
    default:
      params["range"] = anyRange(choices);
      params["position"] = anyPosition(choices);
      return {{"id", 2}, {"method", std::string("textDocument/") + choices.pick(sessionRequests)}, {"params", params}};
  }
}

}  // namespace

std::string varySession(std::string_view input, Choices& choices) {
  const auto line = [](const Message& message) {
    return message.dump(-1, ' ', false, Message::error_handler_t::replace) + '\n';
  };
  const char* const uri = choices.pick(sessionUris);
  std::string session(input);
  if (input.empty() || choices.oneIn(4)) {
    const std::string model = write(tangledMesh(choices));
    const Message document{
        {"uri", uri}, {"version", 1}, {"text", choices.oneIn(2) ? varyModel(model, choices) : model}};
    session = line({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}});
  }
  for (int count = choices.between(1, 4); count > 0; --count) {
    session += line(anyMessage(uri, choices));
  }
  return session;
}

}  // namespace neurosis::harness
