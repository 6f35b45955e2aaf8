// What edits the text: quick fixes, inserting and deleting records, and formatting.
#pragma once

#include "server/open_model.hpp"
#include "server/protocol.hpp"

namespace neurosis::server {

Json actionKinds();

/// A client that can ask for it later gets each action without its edit, and with `data` in its place.
Json actionsAt(OpenModel& model, const Json& params, const Client& client);
/// The action with its edit. Throws `Refusal` if the text has changed since, or the fix is held back.
Json resolveAction(OpenModel& model, const Json& action, const Client& client);

/// No edits while there is a format error.
Json formattingOf(OpenModel& model, const Json& params);

}  // namespace neurosis::server
