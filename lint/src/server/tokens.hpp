// Semantic tokens, which give each column of a row its own colour.
#pragma once

#include "server/open_model.hpp"
#include "server/protocol.hpp"

namespace neurosis::server {

Json tokenLegend();

/// As JSON text. For the params' range if they have one, else for the whole text.
std::string tokensOf(OpenModel& model, const Json& params);

}  // namespace neurosis::server
