#include "check.hpp"
#include "content/name_slip.hpp"
#include "neurosis/number.hpp"

namespace neurosis::rules {
namespace {

/// The kind of row that a name reads as, if any.
const Record* rowReadIn(std::string_view name) {
  std::size_t fields = 0;
  for (; !name.empty(); ++fields) {
    if (parseReal(takeField(name)).spelling == RealSpelling::NoNumber) {
      return nullptr;
    }
  }
  if (fields == triangleFields.size()) {
    return &triangleRecord;
  }
  return fields == pointFields.size() ? &pointRecord : nullptr;
}

Diagnostic describeMissing(Context& context, Index texture, TextureFile::Status status) {
  const std::string& name = context.model.textures[texture];
  Diagnostic finding = context.about(Section::Textures, texture);
  if (status == TextureFile::Status::Removed) {
    finding.message = fmt::format("this commit removes texture {}, which the model still uses", quoteName(name));
    finding.help = "keep the file, or change the model in the same commit";
  } else if (status == TextureFile::Status::NotAdded) {
    finding.message = fmt::format("texture {} is on disk, but not in this commit", quoteName(name));
    finding.help = "add it with `git add`";
  } else if (const Record* row = rowReadIn(name)) {
    finding.message = fmt::format("{} is taken as a texture's name, but reads as a {}", quoteName(name), row->name);
    finding.help = "correct the counts, or restore the texture's name if its line was lost";
  } else {
    const bool hasDirs = context.settings.hasTextureDirs;
    finding.message =
        fmt::format("texture {} is not beside the model{}", quoteName(name), hasDirs ? " or in a texture folder" : "");
    finding.help = hasDirs ? "add the file, or correct the name"
                           : R"(add the file, or name its folder under "textureDirs" in datlint.json)";
    if (const std::string near = context.textures.suggest(name); !near.empty()) {
      finding.help = fmt::format("did you mean {}?", quoteName(near));
    }
  }
  return finding;
}

/// The slip on its line that explains why no file has this name.
std::optional<NameSlip> provenSlip(Context& context, Index texture) {
  std::optional<NameSlip> slip = findNameSlip(context.model.textures[texture], texture);
  const auto exists = [&](const std::string& name) {
    return !name.empty() && !isAbsoluteName(name) && context.textures.find(name).exists();
  };
  return slip && (slip->isCertain || exists(slip->meant)) ? slip : std::nullopt;
}

Diagnostic describeSlip(const Context& context, Index texture, const NameSlip& slip) {
  Diagnostic finding = context.about(Section::Textures, texture);
  finding.message = fmt::format("texture {} {}", quoteName(slip.meant), slip.what);
  finding.label = "no file has this whole name";
  finding.help = slip.help;
  return finding;
}

void checkTextureMissing(Context& context, Findings& findings) {
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    const TextureFile& file = context.textureFile(texture);
    if (!file.exists() && file.status != TextureFile::Status::Outside) {
      const bool isCommitsFault = file.status != TextureFile::Status::Missing;
      const std::optional<NameSlip> slip = isCommitsFault ? std::nullopt : provenSlip(context, texture);
      const bool isCertain = isCommitsFault || slip || rowReadIn(context.model.textures[texture]) != nullptr;
      findings.reportAs(isCertain ? Level::Error : findings.level(), isCommitsFault, Subject::texture(texture), [&] {
        return slip ? describeSlip(context, texture, *slip) : describeMissing(context, texture, file.status);
      });
    }
  }
}

}  // namespace

extern constexpr Rule textureMissing{
    .name = "texture-missing",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .isErrorWithTextureDirs = true,
    .summary = "A texture's file is not there",
    .explanation =
        "The name is looked up beside the model, then in each of \"textureDirs\". It is always an error if the name "
        "reads as a point or a triangle, which means that a count is wrong; if a slip explains it, such as a comment, "
        "quotes, a number or a second name on the line; and under --staged if the commit removes the file or it was "
        "never added.",
    .bad = {R"(0.5
1 3 1
crat.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)",
            "The folder holds crate.png."},
    .good = {examples::texturedTriangle},
    .check = checkTextureMissing,
};

}  // namespace neurosis::rules
