#pragma once

#include "core/findings.hpp"

namespace neurosis {

/// The document is whole, or would be but for references to points and textures that it lacks.
bool hasEveryRecord(const Document& document);

/// Whether the context's rule is on, and enough of the document could be read for it.
bool canRun(const Context& context);

/// Runs the context's rule.
void runRule(Context& context, Findings& findings);

/// Runs the context's rule only to learn what it finds. Nothing is described.
void surveyRule(Context& context, const std::function<void(const Sighting&)>& visit);

/// What an excuse needs to know of a finding.
void addSighting(Excuse& excuse, const Sighting& sighting);

}  // namespace neurosis
