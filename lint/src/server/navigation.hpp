// Finding one's way in a model: hover, definition, references and symbols.
#pragma once

#include "server/open_model.hpp"
#include "server/protocol.hpp"

namespace neurosis::server {

Json hoverAt(OpenModel& model, const Json& params);
Json definitionAt(OpenModel& model, const Json& params);
Json referencesAt(OpenModel& model, const Json& params);
Json symbolsOf(OpenModel& model, const Json& params);

}  // namespace neurosis::server
