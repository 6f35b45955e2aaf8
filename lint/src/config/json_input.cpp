#include "config/json_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "config/nearest.hpp"
#include "failure.hpp"
#include "neurosis/lines.hpp"
#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

using Json = nlohmann::json;

/// Finds what the parser would let pass, or report without a place.
class JsonInspector : public Json::json_sax_t {
 public:
  JsonInspector(std::string_view text, std::string_view fileName) : text_(text), fileName_(fileName) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }

  bool start_object(std::size_t /*size*/) override {
    objects_.emplace_back();
    return true;
  }

  bool end_object() override {
    objects_.pop_back();
    return true;
  }

  bool key(string_t& name) override {
    objects_.back().current = name;
    if (!objects_.back().keys.insert(name).second) {
      std::string path;
      for (const Object& object : objects_) {
        path += (path.empty() ? "" : ".") + printable(object.current);
      }
      throw Failure(fmt::format("{}: {}: this key is given twice; keep one", fileName_, path));
    }
    return true;
  }

  bool parse_error(std::size_t read, const std::string& /*token*/, const Json::exception& error) override {
    const auto offset = static_cast<Offset>(std::min(std::max<std::size_t>(read, 1) - 1, text_.size()));
    const Position position = locate(text_, {&offset, 1}).front();
    // The library's message starts with its own name for the error, and the place again.
    std::string_view message = error.what();
    message.remove_prefix(
        std::min(message.size(), message.find(message.find(" - ") == std::string_view::npos ? "] " : "- ") + 2));
    const std::size_t before = text_.substr(0, offset).find_last_not_of(" \t\r\n");
    if (before != std::string_view::npos && text_[before] == ',' && text_.find_first_of("]}", offset) == offset) {
      message = "JSON allows no comma after the last item";
    } else if (message.find("after backslash") != std::string_view::npos ||
               message.find("'\\u' must") != std::string_view::npos) {
      message = "a backslash starts an escape in JSON; write a path with /, which works on Windows too";
    } else if (text_.substr(offset).starts_with("<<<<<<<")) {
      message = "a merge conflict was left here; keep the lines that should stay, and delete the markers";
    }
    throw Failure(
        fmt::format("{}:{}:{}: {}", fileName_, position.line, position.column, printable(message.substr(0, 200))));
  }

 private:
  struct Object {
    std::set<std::string> keys;
    std::string current;
  };

  std::string_view text_;
  std::string_view fileName_;
  std::vector<Object> objects_;
};

}  // namespace

Json parseJson(std::string_view text, std::string_view fileName) {
  if (text.find('\0') != std::string_view::npos) {
    throw Failure(fmt::format("{}:1:1: this is not UTF-8 text; if it was saved as UTF-16, save it as UTF-8", fileName));
  }
  JsonInspector inspector(text, fileName);
  Json::sax_parse(text, &inspector, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

void JsonValue::fail(std::string_view problem) const {
  throw Failure(fmt::format("{}: {}{}{}", fileName_, path_, path_.empty() ? "" : ": ", problem));
}

void JsonValue::require(bool condition, std::string_view expected) const {
  if (!condition) {
    const std::string found =
        value_->is_structured() ? fmt::format("an {}", value_->type_name()) : printable(value_->dump().substr(0, 60));
    fail(fmt::format("expected {}, but found {}", expected, found));
  }
}

std::string JsonValue::string() const {
  require(value_->is_string(), "a string");
  return value_->get<std::string>();
}

std::vector<JsonValue> JsonValue::items() const {
  require(value_->is_array(), "a list in square brackets");
  std::vector<JsonValue> items;
  for (const Json& item : *value_) {
    items.emplace_back(item, fileName_, fmt::format("{}[{}]", path_, items.size()));
  }
  return items;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  require(value_->is_object(), "an object in braces");
  std::vector<std::pair<std::string, JsonValue>> members;
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    members.emplace_back(member.key(), *find(member.key()));
  }
  return members;
}

void JsonValue::allowKeys(std::string_view kind, std::span<const std::string_view> known) const {
  require(value_->is_object(), "an object in braces");
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    if (std::ranges::find(known, member.key()) == known.end()) {
      find(member.key())->fail(describeUnknown(kind, member.key(), known));
    }
  }
}

std::optional<JsonValue> JsonValue::find(const std::string& key) const {
  const auto member = value_->find(key);
  if (member == value_->end()) {
    return std::nullopt;
  }
  return JsonValue(*member, fileName_, path_ + (path_.empty() ? "" : ".") + printable(key.substr(0, 60)));
}

JsonValue JsonValue::at(const std::string& key) const {
  std::optional<JsonValue> member = find(key);
  if (!member) {
    fail(fmt::format("the key \"{}\" is missing", key));
  }
  return std::move(*member);
}

}  // namespace neurosis::cli
