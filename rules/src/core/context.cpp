#include "core/context.hpp"

namespace neurosis {

bool isAbsoluteName(std::string_view name) {
  const bool hasDrive = name.size() >= 2 && name[1] == ':' && (name[0] | 0x20) >= 'a' && (name[0] | 0x20) <= 'z';
  return hasDrive || name.starts_with('/') || name.starts_with('\\');
}

MeshAnalysis& Context::mesh() {
  return analysis ? *analysis : analysis.emplace(model, jobs);
}

const TextureFile& Context::textureFile(Index texture) {
  files.resize(model.textures.size());
  if (!files[texture]) {
    const std::string& name = model.textures[texture];
    files[texture] = isAbsoluteName(name) ? TextureFile{TextureFile::Status::Outside} : textures.find(name);
  }
  return *files[texture];
}

Diagnostic Context::about(Section section, Index index, std::optional<std::size_t> field) const {
  Diagnostic diagnostic{.span =
                            field ? document.fieldSpan(section, index, *field) : document.recordSpan(section, index)};
  if (field) {
    diagnostic.label = recordOf(section).fields[*field].name;
  }
  Subject{section, index}.addElementsTo(diagnostic.elements);
  return diagnostic;
}

Identity Context::identify(const Subject& subject) const {
  return identityOf(subject, document, presentPlaces && !subject.usesOnlyTag ? presentPlaces() : model.points);
}

Identity Context::identifyText() {
  return textIdentity ? *textIdentity : textIdentity.emplace(identityOfText(document.text));
}

}  // namespace neurosis
