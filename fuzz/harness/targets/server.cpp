// Any bytes as an editor's messages: once as the stream itself, and once with each line framed as a message.
#include "server/server.hpp"

#include <array>

#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/text.hpp"

namespace neurosis::harness {
namespace {

using server::Json;

/// Folders everywhere, and no file but the faulty /bad/datlint.json.
class BareFolders : public server::WatchedSource {
  std::optional<system::EntryKind> kindOf(const system::Path& path) override {
    if (path.text() == "/bad/datlint.json") {
      return system::EntryKind::File;
    }
    return path.name().find('.') == std::string_view::npos ? std::optional(system::EntryKind::Folder) : std::nullopt;
  }
  std::string readLink(const system::Path& /*path*/) override { return {}; }
  system::Bytes contentsOf(const system::Path& /*path*/) override { return system::Bytes("{"); }
  std::vector<system::Entry> entriesOf(const system::Path& /*folder*/) override { return {}; }
  bool hasChanged() override { return true; }
  void watch(const system::Path& /*file*/) override {}
  system::Path spelled(const system::Path& path) override { return path; }
};

std::string framed(std::string_view body) {
  std::string frame;
  server::appendFrame(frame, body);
  return frame;
}

void requireOrderly(const Json& edits) {
  server::TextPosition reached;
  for (const Json& edit : edits) {
    require(server::positionAt(edit.at("range"), "start") >= reached, "edits are in order, and do not overlap");
    reached = server::positionAt(edit.at("range"), "end");
  }
}

/// Lets the server finish, and gives the number of its answers that have an id.
std::size_t countAnswers(server::Server& served) {
  while (served.hasWork()) {
    served.work();
  }
  std::size_t answers = 0;
  server::Framer framer;
  framer.add(served.takeOutput());
  while (const std::optional<server::Frame> frame = framer.next()) {
    const Json message = Json::parse(frame->body);
    require(server::member(message, {"error", "code"}) != server::ErrorCode::Internal, "no request fails inside",
            frame->body);
    answers += server::member(message, {"id"}).is_null() ? 0U : 1U;
    for (const Json& item : server::member(message, {"result"})) {
      for (const Json& edits : server::member(item, {"edit", "changes"})) {
        requireOrderly(edits);
      }
    }
  }
  return answers;
}

void serve(std::string_view input, bool isFramed, Choices& choices) {
  server::Server served([](bool /*mayRunGit*/) { return std::make_unique<BareFolders>(); }, 1);
  Json initialize{{"id", 0}, {"method", "initialize"}};
  initialize["params"]["capabilities"]["general"]["positionEncodings"].push_back(
      choices.pick(std::array{"utf-16", "utf-8", "utf-32"}));
  served.receive(framed(initialize.dump()));
  require(countAnswers(served) == 1, "initialize is answered");
  for (const std::string_view line : split(input, "\n")) {
    const Json message = isFramed ? Json::parse(line, nullptr, false) : Json();
    const Json& id = server::member(message, {"id"});
    const bool isRequest =
        (id.is_string() || id.is_number_integer()) && server::member(message, {"method"}).is_string();
    served.receive(isFramed ? framed(line) : std::string(line) + '\n');
    require(countAnswers(served) == 1 || !isRequest || served.hasExited(), "a request gets one answer", line);
  }
}

/// The gap buffer against a plain string.
void editBuffer(std::string_view input, Choices& choices) {
  std::string plain(input.substr(0, 64));
  server::Buffer buffer(plain);
  for (int edit = 0; edit < 8; ++edit) {
    const auto anywhere = [&] { return server::TextPosition{choices.below(6), choices.below(6)}; };
    const server::TextPosition one = anywhere();
    const auto [start, end] = std::minmax({one, anywhere()});
    const std::string_view text = choices.pick(std::array{"", "\n", "\r", "a", "\nb\r"});
    const std::size_t from = offsetIn(plain, start, server::Encoding::Utf16);
    plain.replace(from, offsetIn(plain, end, server::Encoding::Utf16) - from, text);
    buffer.replace({start, end}, text, server::Encoding::Utf16);
    require(buffer.text() == plain, "the buffer follows its edits", plain);
  }
}

void fuzzServer(std::string_view input) {
  Choices choices = choicesFor(input);
  serve(input, false, choices);
  serve(input, true, choices);
  editBuffer(input, choices);
}

}  // namespace

constexpr Target serverTarget{"server", fuzzServer, varySession};

}  // namespace neurosis::harness
