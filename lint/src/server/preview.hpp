#pragma once

#include "server/open_model.hpp"
#include "server/protocol.hpp"

namespace neurosis::server {

/// As JSON text: what a 3D view needs to draw the model, less the pictures that the params say it holds.
std::string previewOf(OpenModel& model, const Json& params);

}  // namespace neurosis::server
