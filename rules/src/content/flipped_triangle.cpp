#include <unordered_map>

#include "check.hpp"

namespace neurosis::rules {
namespace {

Diagnostic describeFlip(const Context& context, const Flip& flip) {
  Diagnostic finding = context.about(Section::Triangles, flip.triangle);
  if (flip.isOrientable()) {
    finding.message =
        fmt::format("triangle {} is flipped: it faces the other way than the rest of its surface", flip.triangle);
    finding.help = "swap its second and third points, with their texture coordinates";
    finding.related = {context.pointTo(Section::Triangles, flip.against)};
    finding.related[0].message = fmt::format("triangle {} faces as that surface does", flip.against);
  } else {
    finding.message =
        fmt::format("the surface of triangle {} is twisted, so no winding suits all of it", flip.triangle);
    finding.help = "cut it along a seam by giving one side its own points, or make it double-sided";
  }
  return finding;
}

void checkFlippedTriangle(Context& context, Findings& findings) {
  std::unordered_map<const void*, Identity> ofPatch;
  for (const Flip& flip : context.mesh().flippedTriangles()) {
    Subject subject = Subject::triangle(flip.triangle);
    if (const auto& patch = flip.undecidedPatch) {
      // Another order would blame other triangles of the patch.
      if (!ofPatch.contains(patch.get())) {
        ofPatch[patch.get()] = context.identify(Subject::surface(*patch));
      }
      subject = subject.knownOnlyBy(ofPatch[patch.get()]);
    }
    findings.report(
        subject, [&] { return describeFlip(context, flip); },
        flip.isOrientable() ? std::optional(Safety::Unsafe) : std::nullopt,
        [&](Fixes& fixes) { fixes.flips.push_back(flip.triangle); });
  }
}

}  // namespace

extern constexpr Rule flippedTriangle{
    .name = "flipped-triangle",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "A triangle faces the other way than its surface",
    .explanation =
        "It is wound against most triangles of its patch, or on a tie against the earliest, so it shows as a gap "
        "once back faces are hidden. A patch is a set of triangles joined across edges that exactly two of them "
        "use. One that cannot be wound one way throughout, such as a Moebius strip, is reported once.",
    .fix = "Unsafe: swaps its second and third points, with their texture coordinates.",
    .bad = {R"(0.5
0 4 2
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 2 3 1 0 0 1 1 1
)"},
    .good = {examples::square},
    .check = checkFlippedTriangle,
};

}  // namespace neurosis::rules
