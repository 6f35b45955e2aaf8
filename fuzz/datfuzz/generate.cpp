// `datfuzz generate`
#include <fmt/format.h>

#include <algorithm>

#include "datfuzz/files.hpp"
#include "datfuzz/options.hpp"
#include "datfuzz/progress.hpp"
#include "datfuzz/report.hpp"
#include "datfuzz/supply.hpp"
#include "datfuzz/text.hpp"
#include "generator/draft.hpp"
#include "generator/label.hpp"
#include "generator/values.hpp"
#include "neurosis/parallel.hpp"

namespace datfuzz {
namespace {

/// Names each of the input's own images after its bytes, so that all inputs can share a folder.
void nameImagesByContent(Input& input) {
  using namespace neurosis::generator;
  Draft draft = Draft::of(input.text);
  decltype(input.images) renamed;
  for (Line& line : draft.lines[neurosis::Section::Textures]) {
    const auto image = input.images.find(imagePathOf(neurosis::lineAt(line.text, 0)).value_or(""));
    if (image != input.images.end()) {
      const std::string name = image->first.substr(image->first.rfind('/') + 1);
      line.text = (image->second ? fingerprint(*image->second) : "missing") +
                  name.substr(std::min(name.rfind('.'), name.size()));
      renamed[line.text] = image->second;
    }
  }
  input.text = draft.text();
  input.images = std::move(renamed);
}

ManifestEntry writeModel(Input input, const std::string& folder, std::size_t index) {
  if (!input.images.empty()) {
    nameImagesByContent(input);
  }
  const neurosis::Document document = neurosis::read(input.text, {.limitPerRule = 1});
  const neurosis::generator::Label label = neurosis::generator::labelOf(document, input.images.empty());
  const std::string expect(nameOf(label.expectation));
  // The name holds no label, so that another seed replaces the file rather than leave a stale one beside it.
  const std::string file = fmt::format("model-{:05}.dat", index);
  removeAll(folder + "/" + file);
  addFile(folder + "/" + file, input.text);
  std::vector<std::string> images;
  for (const auto& [path, bytes] : imageFilesOf(input)) {
    addFile(fmt::format("{}/{}", folder, path), bytes);
    images.push_back(path);
  }
  return {file, images, expect, fmt::format("{} ({})", label.reason, input.what),
          document.errors.empty() ? "" : std::string(nameOf(document.errors.sorted().front().rule))};
}

}  // namespace

ExitCode generate(const GenerateOptions& options) {
  makeFolder(options.folder);
  std::vector<ManifestEntry> entries(options.count);
  InputSupply supply({options.seed}, {});
  std::vector<Ticket> tickets(entries.size());
  std::ranges::generate(tickets, [&] { return supply.take(); });
  neurosis::parallelFor(neurosis::system::usableCores(), entries.size(), [&](std::size_t index, unsigned /*worker*/) {
    entries[index] = writeModel(supply.inputOf(tickets[index]), options.folder, index);
  });
  const std::string manifest = options.folder + "/manifest.json";
  saveFile(manifest, manifestOf(options.seed, entries));
  const auto labelled = [&](std::string_view expect) {
    return std::ranges::count(entries, expect, &ManifestEntry::expect);
  };
  Progress().say(fmt::format("wrote {}: {} to accept, {} to reject, {} either; see {}",
                             countOf(entries.size(), "model"), labelled("accept"), labelled("reject"),
                             labelled("either"), manifest));
  return ExitCode::Clean;
}

}  // namespace datfuzz
