#pragma once

#include "server/open_model.hpp"
#include "server/protocol.hpp"

namespace neurosis::server {

Json diagnosticJson(OpenModel& model, const Finding& finding);
Json diagnosticsOf(OpenModel& model);

}  // namespace neurosis::server
