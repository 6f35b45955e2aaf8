#include "server/server.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neurosis/text.hpp"
#include "server/actions.hpp"
#include "server/diagnostics.hpp"
#include "server/navigation.hpp"
#include "server/preview.hpp"
#include "server/tokens.hpp"
#include "system/uri.hpp"

namespace neurosis::server {
namespace {

using ModelRequest = std::string (*)(OpenModel& model, const Json& params, const Client& client);

template <Json (*Answer)(OpenModel&, const Json&)>
std::string asText(OpenModel& model, const Json& params, const Client& /*client*/) {
  return toText(Answer(model, params));
}

template <Json (*Answer)(OpenModel&, const Json&, const Client&)>
std::string asText(OpenModel& model, const Json& params, const Client& client) {
  return toText(Answer(model, params, client));
}

template <std::string (*Answer)(OpenModel&, const Json&)>
std::string asText(OpenModel& model, const Json& params, const Client& /*client*/) {
  return Answer(model, params);
}

constexpr std::string_view resolveMethod = "codeAction/resolve";

constexpr auto modelRequests = std::to_array<std::pair<std::string_view, ModelRequest>>({
    {"textDocument/codeAction", asText<actionsAt>},
    {resolveMethod, asText<resolveAction>},
    {"textDocument/formatting", asText<formattingOf>},
    {"textDocument/hover", asText<hoverAt>},
    {"textDocument/definition", asText<definitionAt>},
    {"textDocument/references", asText<referencesAt>},
    {"textDocument/documentSymbol", asText<symbolsOf>},
    {"textDocument/semanticTokens/full", asText<tokensOf>},
    {"textDocument/semanticTokens/range", asText<tokensOf>},
    {"datlint/preview", asText<previewOf>},
});

/// As JSON text. "null" if it has none that is valid.
std::string idIn(const Json& object) {
  const Json& id = member(object, {"id"});
  return id.is_string() || id.is_number_integer() ? toText(id) : "null";
}

bool hasMethod(const Json& message, std::string_view name) {
  const Json& method = member(message, {"method"});
  return method.is_string() && method.get_ref<const std::string&>() == name;
}

bool needsWork(const OpenModel& model) {
  return !model.isChecked() || model.hasNews();
}

}  // namespace

void Server::receive(std::string_view bytes) {
  std::vector<Json> messages;
  std::set<std::string> cancelled;
  framer_.add(bytes);
  while (const std::optional<Frame> frame = framer_.next()) {
    const bool isTooLarge = frame->fault == Frame::Fault::TooLarge;
    Json message = parseMessage(frame->body);
    if (isTooLarge || (message.is_discarded() && frame->body.find("didChange") != std::string_view::npos)) {
      // A change may be lost, and edits that were worked out from the old text would damage the new one.
      for (auto& [uri, model] : models_) {
        model.loseStep();
      }
    }
    if (isTooLarge) {
      warn(fmt::format("a file of over {} MiB is too large to check as it is typed; use `datlint check`",
                       largestMessage >> 20));
      continue;
    }
    if (hasMethod(message, "$/cancelRequest")) {
      cancelled.insert(idIn(member(message, {"params"})));
    }
    messages.push_back(std::move(message));
  }
  for (auto message = messages.begin(); message != messages.end() && !hasExited_; ++message) {
    handle(*message, cancelled);
  }
}

void Server::handle(const Json& message, const std::set<std::string>& cancelled) {
  const std::string id = idIn(message);
  const Json& method = member(message, {"method"});
  const Json& params = member(message, {"params"});
  const bool isRequest = message.contains("id");
  if (message.is_discarded()) {
    refuse(id, ErrorCode::Parse, "a message is a Content-Length header, an empty line, and that many bytes of JSON");
    return;
  }
  if (!method.is_string() || (isRequest && id == "null")) {
    // To answer an answer could go on for ever.
    if (!message.contains("result") && !message.contains("error")) {
      refuse(id, ErrorCode::InvalidRequest,
             "a request is an object with a method, and a string or an integer as its id");
    }
    return;
  }
  const auto& name = method.get_ref<const std::string&>();
  try {
    if (!isRequest) {
      notice(name, params);
    } else if (cancelled.contains(id)) {
      refuse(id, ErrorCode::Cancelled, "cancelled");
    } else {
      appendFrame(output_, fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{}}})", id, answer(name, params)));
    }
  } catch (const std::exception& error) {
    const auto* const refusal = dynamic_cast<const Refusal*>(&error);
    if (isRequest) {
      refuse(id, refusal ? refusal->code : ErrorCode::Internal, error.what());
    } else {
      warn(fmt::format("{}: {}", name, error.what()));
    }
  }
}

std::string Server::answer(const std::string& method, const Json& params) {
  if (method == "initialize" && !projects_) {
    return toText(initialize(params));
  }
  if (!projects_) {
    throw Refusal(ErrorCode::NotInitialized, "the first request must be initialize");
  }
  if (isShutDown_ || method == "initialize") {
    throw Refusal(ErrorCode::InvalidRequest,
                  isShutDown_ ? "the server is shut down" : "the server is initialized already");
  }
  if (method != "shutdown") {
    return answerAbout(method, params);
  }
  // For a client that sends all it has without waiting, as a script does.
  while (hasWork()) {
    work();
  }
  isShutDown_ = true;
  models_.clear();
  return "null";
}

std::string Server::answerAbout(const std::string& method, const Json& params) {
  const auto* const request = std::ranges::find(modelRequests, method, &decltype(modelRequests)::value_type::first);
  if (request == modelRequests.end()) {
    throw Refusal(ErrorCode::MethodNotFound, "there is no method " + quote(method, 80));
  }
  if (method == resolveMethod && !params.contains("data")) {
    throw Refusal(ErrorCode::InvalidParams, "this action has its edit already");
  }
  OpenModel* const model = modelIn(method == resolveMethod ? member(params, {"data"}) : params);
  return model && model->isInStep() ? request->second(*model, params, client_) : "null";
}

Json Server::initialize(const Json& params) {
  constexpr int incremental = 2;
  client_ = Client(params);
  std::vector<Path> folders;
  for (const std::string& uri : client_.folderUris) {
    if (const std::optional<Path> folder = system::pathOfUri(uri)) {
      folders.push_back(*folder);
    }
  }
  projects_.emplace(makeSource_, std::move(folders), client_.allowsHistory);
  return {{"serverInfo", {{"name", "datlint"}, {"version", DATLINT_VERSION}}},
          {"capabilities",
           {{"positionEncoding", nameOf(client_.encoding)},
            {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
            {"codeActionProvider", {{"codeActionKinds", actionKinds()}, {"resolveProvider", true}}},
            {"documentFormattingProvider", true},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"referencesProvider", true},
            {"documentSymbolProvider", true},
            {"semanticTokensProvider", {{"legend", tokenLegend()}, {"full", true}, {"range", true}}}}}};
}

void Server::notice(const std::string& method, const Json& params) {
  hasExited_ = method == "exit";
  if (!projects_ || isShutDown_) {
    return;
  }
  if (method == "textDocument/didOpen") {
    open(params);
  } else if (method == "textDocument/didChange") {
    change(params);
  } else if (method == "textDocument/didClose") {
    close(params);
  } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
    review();
  }
}

OpenModel* Server::modelIn(const Json& params) {
  const auto model = models_.find(stringAt(member(params, {"textDocument"}), "uri"));
  return model == models_.end() ? nullptr : &model->second;
}

void Server::open(const Json& params) {
  const Json& document = member(params, {"textDocument"});
  const std::string& uri = stringAt(document, "uri");
  const std::string& text = stringAt(document, "text");
  const std::int64_t version = integerAt(document, "version");
  OpenModel& model = models_.try_emplace(uri, uri, *projects_, client_.encoding, jobs_).first->second;
  model.setText(text);
  model.version = version;
  latest_ = uri;
}

void Server::change(const Json& params) {
  OpenModel* const model = modelIn(params);
  if (!model) {
    return;
  }
  latest_ = model->uri();
  try {
    model->version = integerAt(member(params, {"textDocument"}), "version");
    for (const Json& change : arrayAt(params, "contentChanges")) {
      if (member(change, {"range"}).is_null()) {
        model->setText(stringAt(change, "text"));
      } else {
        model->edit(rangeAt(change, "range"), stringAt(change, "text"));
      }
    }
  } catch (const std::exception&) {
    model->loseStep();
    throw;
  }
}

void Server::close(const Json& params) {
  if (const OpenModel* const model = modelIn(params)) {
    const std::string uri = model->uri();
    models_.erase(uri);
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  }
}

bool Server::hasWork() const {
  return std::ranges::any_of(models_, [](const auto& entry) { return needsWork(entry.second); });
}

void Server::work() {
  auto next = models_.find(latest_);
  if (next == models_.end() || !needsWork(next->second)) {
    next = std::ranges::find_if(models_, [](const auto& entry) { return needsWork(entry.second); });
  }
  if (next == models_.end()) {
    return;
  }
  try {
    if (next->second.isChecked()) {
      publish(next->second);
    } else {
      next->second.check();
    }
  } catch (const std::exception& error) {
    // Not even the format could be checked, for want of memory. To try again would never end.
    warn(fmt::format("cannot check {}: {}", next->first, error.what()));
    models_.erase(next);
  }
}

void Server::publish(OpenModel& model) {
  model.clearNews();
  if (const Project* const project = model.project(); project && !project->historyTrouble().empty()) {
    warn("edits are not judged against the last commit: " + project->historyTrouble());
  }
  Json params{{"uri", model.uri()}, {"version", model.version}};
  params.emplace("diagnostics", diagnosticsOf(model));
  notify("textDocument/publishDiagnostics", params);
}

void Server::review() {
  if (projects_) {
    projects_->review();
  }
}

void Server::notify(std::string_view method, const Json& params) {
  appendFrame(output_, fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, toText(params)));
}

void Server::refuse(std::string_view id, ErrorCode code, std::string_view message) {
  const Json error{{"code", code}, {"message", message}};
  appendFrame(output_, fmt::format(R"({{"jsonrpc":"2.0","id":{},"error":{}}})", id, toText(error)));
}

void Server::warn(const std::string& message) {
  constexpr int warning = 2;
  if (warnings_.insert(message).second) {
    notify("window/showMessage", {{"type", warning}, {"message", "datlint: " + printable(message)}});
  }
}

}  // namespace neurosis::server
