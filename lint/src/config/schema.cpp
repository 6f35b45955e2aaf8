#include <nlohmann/json.hpp>

#include "config/config.hpp"

namespace neurosis::cli {
namespace {

using Schema = nlohmann::ordered_json;

Schema closedObject(Schema properties) {
  return {{"type", "object"}, {"additionalProperties", false}, {"properties", std::move(properties)}};
}

Schema pathList(std::string_view description) {
  return {{"description", description}, {"type", "array"}, {"items", {{"type", "string"}, {"minLength", 1}}}};
}

Schema optionSchema(const Option& option) {
  Schema schema{{"description", option.description}};
  if (option.type == Option::Type::Boolean) {
    schema["type"] = "boolean";
    schema["default"] = option.fallback != 0;
    return schema;
  }
  schema["type"] = option.type == Option::Type::Count ? "integer" : "number";
  if (option.type != Option::Type::Number) {
    schema["minimum"] = 0;
  }
  if (option.fallback) {
    schema["default"] = *option.fallback;
  }
  return schema;
}

Schema ruleSchema(const Rule& rule) {
  const Schema level =
      rule.scope == Rule::Scope::Format ? Schema{{"const", "error"}} : Schema{{"$ref", "#/definitions/level"}};
  Schema properties{{"severity", level}};
  for (const Option& option : rule.options) {
    properties[std::string(option.name)] = optionSchema(option);
  }
  return {{"description", rule.summary}, {"oneOf", Schema::array({level, closedObject(properties)})}};
}

}  // namespace

std::string rulesAsJson() {
  Schema rules = Schema::array();
  for (const Rule* rule : allRules()) {
    Schema options = Schema::object();
    for (const Option& option : rule->options) {
      options[std::string(option.name)] = optionSchema(option);
    }
    rules.push_back({{"name", rule->name},
                     {"kind", rule->scope == Rule::Scope::Format ? "format" : "content"},
                     {"default", nameOf(rule->level)},
                     {"summary", rule->summary},
                     {"explanation", rule->explanation},
                     {"fix", rule->fix.empty() ? Schema() : Schema(rule->fix)},
                     {"options", options}});
  }
  return rules.dump(2) + '\n';
}

std::string jsonList(const std::vector<std::string>& items) {
  return Schema(items).dump(-1, ' ', false, Schema::error_handler_t::replace);
}

std::string configSchema() {
  Schema rules;
  for (const Rule* rule : allRules()) {
    rules[std::string(rule->name)] = ruleSchema(*rule);
  }
  const Schema rulesReference{{"$ref", "#/definitions/rules"}};
  Schema override =
      closedObject({{"files", pathList("Globs of the models that these rules are for")}, {"rules", rulesReference}});
  override["required"] = {"files", "rules"};

  Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", configName}};
  schema.update(closedObject({
      {"$schema", {{"type", "string"}}},
      {"extends",
       {{"description", "Another file of settings, which these add to"}, {"type", "string"}, {"minLength", 1}}},
      {"exclude", pathList("Globs of files and folders to leave out")},
      {"textureDirs", pathList("Where textures are looked for, after the model's own folder")},
      {"failOn", {{"description", "The lowest level that fails the check"}, {"enum", {"note", "warning", "error"}}}},
      {"baseline", {{"description", "The file of findings that are excused"}, {"type", "string"}, {"minLength", 1}}},
      {"rules", rulesReference},
      {"overrides",
       {{"description", "Rules for some models; later entries win"}, {"type", "array"}, {"items", override}}},
  }));
  schema["definitions"] = {{"level", {{"enum", {"off", "note", "warning", "error"}}}}, {"rules", closedObject(rules)}};
  return schema.dump(2) + '\n';
}

}  // namespace neurosis::cli
