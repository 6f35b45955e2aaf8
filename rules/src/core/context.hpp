#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/subject.hpp"

namespace neurosis {

class Parent;

/// One version of a model, with what the rules have worked out about it.
struct Context {
  const Document& document;
  const Model& model;
  const Settings& settings;
  Textures& textures;
  unsigned jobs;
  /// The rule that is running.
  std::size_t rule = 0;

  std::optional<double> option(std::string_view name) const { return settings.option(rule, name); }

  /// Only for a whole model.
  MeshAnalysis& mesh();
  const TextureFile& textureFile(Index texture);

  /// A diagnostic about a record, which points at its line or at one field.
  Diagnostic about(Section section, Index index, std::optional<std::size_t> field = std::nullopt) const;
  /// The other record of a finding about two.
  Related pointTo(Section section, Index index) const {
    return {document.recordSpan(section, index), nameOf(section, index) + " is here"};
  }
  std::string nameOf(Section section, Index index) const { return document.nameOf(section, index); }
  std::string_view fieldText(Section section, Index index, std::size_t field) const {
    return document.fieldSpan(section, index, field).in(document.text);
  }

  Identity identify(const Subject& subject) const;
  Identity identifyText();

  /// The earlier versions that are whole. An earlier version itself has none.
  std::vector<Parent*> parents{};
  /// For an earlier version: where its points are now, which is what identifies them.
  std::function<std::span<const Point>()> presentPlaces{};
  std::optional<MeshAnalysis> analysis{};
  std::vector<std::optional<TextureFile>> files{};
  std::optional<Identity> textIdentity{};
};

}  // namespace neurosis
