#pragma once

#include <map>
#include <set>

#include "server/framing.hpp"
#include "server/open_model.hpp"
#include "server/protocol.hpp"

namespace neurosis::server {

/// The language server without its streams and its clock. Bad input gets an answer or a message, and never throws.
class Server {
 public:
  Server(MakeSource makeSource, unsigned jobs) : makeSource_(std::move(makeSource)), jobs_(jobs) {}

  /// Handles the messages that these bytes complete. A request that a later one among them cancels is not worked on.
  void receive(std::string_view bytes);

  bool hasWork() const;
  /// Either checks one model, or publishes the findings of one. A change that is received in between drops them.
  void work();
  /// Looks for changes to the files and the history that the open models depend on.
  void review();

  /// What is to be sent.
  std::string takeOutput() { return std::exchange(output_, {}); }
  bool isShutDown() const { return isShutDown_; }
  bool hasExited() const { return hasExited_; }

 private:
  void handle(const Json& message, const std::set<std::string>& cancelled);
  /// The result, as JSON text.
  std::string answer(const std::string& method, const Json& params);
  std::string answerAbout(const std::string& method, const Json& params);
  Json initialize(const Json& params);

  void notice(const std::string& method, const Json& params);
  void open(const Json& params);
  void change(const Json& params);
  void close(const Json& params);
  /// Null if the params' document is not open.
  OpenModel* modelIn(const Json& params);
  void publish(OpenModel& model);

  void notify(std::string_view method, const Json& params);
  void refuse(std::string_view id, ErrorCode code, std::string_view message);
  /// Shows each message once.
  void warn(const std::string& message);

  MakeSource makeSource_;
  unsigned jobs_;
  Framer framer_;
  std::string output_;
  Client client_;
  /// Nothing before `initialize`.
  std::optional<Projects> projects_;
  std::map<std::string, OpenModel> models_;
  /// The URI of the model that is being typed in, which goes first.
  std::string latest_;
  std::set<std::string> warnings_;
  bool isShutDown_ = false;
  bool hasExited_ = false;
};

}  // namespace neurosis::server
