// Any bytes as a texture.
#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/image.hpp"

namespace neurosis::harness {
namespace {

void requireSoundVerdict(std::string_view name, std::string_view input) {
  const Image image = examineImage(name, input);
  requirePrintable(image.problem);
  requirePrintable(image.help);
  if (!image.problem.empty()) {
    return;
  }
  require(image.type == imageTypeOf(name), "a good image is of its extension's type", name);
  require(image.width > 0 && image.height > 0, "a good image has a size", name);
  // Whatever follows a whole image is none of its business, so a verdict that changes has read too far or too little.
  // A compressed BMP may leave out its end mark, though, and then has no end but the file's. And bytes behind an
  // image whose every LF follows a CR are the very sign of converted line ends.
  const ExactText longer(std::string(input) + "spare bytes");
  const Image padded = examineImage(name, longer.view());
  const bool isRunLength = image.type == ImageType::Bmp && input.size() > 30 && (input[30] == 1 || input[30] == 2);
  const bool mayBeConverted = input.find("\r\n") != std::string_view::npos && !padded.help.empty();
  require(isRunLength || mayBeConverted ||
              (padded.problem.empty() && padded.width == image.width && padded.height == image.height),
          "bytes behind an image change nothing", padded.problem);
  const ExactText shorter(input.substr(0, choicesFor(input).below(input.size())));
  const Image cut = examineImage(name, shorter.view());
  require(!cut.problem.empty() || (cut.width == image.width && shorter.view().size() > 18),
          "a cut image is refused, unless only spare bytes went", name);
}

void fuzzImages(std::string_view input) {
  for (const std::string_view name : {"a.bmp", "a.PNG", "a.jpeg", "a.tga"}) {
    requireSoundVerdict(name, input);
  }
  for (const std::string_view name : {"a.dds", "a.webp"}) {
    requirePrintable(examineImage(name, input).problem);
  }
  const Image unnamed = examineImage(choicesFor(input).oneIn(2) ? "a." : "a.other", input);
  const bool isSigned = input.starts_with("\x89PNG") || input.starts_with("\xFF\xD8");
  require(unnamed.problem.empty() || unnamed.isLfsPointer || input.empty() || isSigned,
          "an unknown extension promises nothing");
}

}  // namespace

constexpr Target imagesTarget{"images", fuzzImages, varyImage};

}  // namespace neurosis::harness
