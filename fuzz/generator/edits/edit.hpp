// The catalogue of things worth doing to a model. The plan tries each alone; mutation stacks them on any text.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/choices.hpp"
#include "generator/draft.hpp"
#include "generator/images/image.hpp"
#include "generator/input.hpp"
#include "generator/shapes.hpp"

namespace neurosis::generator {

struct Edit {
  std::string what;
  /// Takes any bytes. Where they lack what it would change, it may leave them as they are.
  std::function<void(Input&, Choices&)> apply;
  /// The time that a loader takes over the result, in lines of a model. 0 for any that is as quick as the example.
  std::size_t lines = 0;
  /// The result does not depend on the text given.
  bool replaces = false;
  /// It tells nothing about a loader that is given only the text.
  bool onlyImages = false;
};

inline constexpr std::size_t mostLinesOfSmallInput = 250;
/// A long name or number costs a loader a line's time for about this many bytes.
inline constexpr std::size_t bytesPerLine = 50;

/// Edits that aim at one kind of fault, the most telling first.
using Edits = std::vector<Edit>;

Edits basicEdits();
Edits referenceEdits();
Edits numberingEdits();
Edits countEdits();
Edits meshEdits();
Edits valueEdits();
Edits geometryEdits();
Edits nameEdits();
/// Names that are odd by the order of their punctuation, or by their likeness to another.
Edits namePatternEdits();
Edits nameLengthEdits();
Edits lengthEdits();
Edits wordEdits();
Edits cutEdits();
Edits layoutEdits();
Edits mistakeEdits();
Edits shapeEdits();
Edits limitEdits();
Edits largeEdits();
Edits mixedEdits();
/// Oddities in a long file, where buffers have been refilled and line numbers have grown.
Edits lateEdits();
Edits conventionEdits();
Edits imageEdits();
Edits damagedImageEdits();
/// Each trait by itself, on several shapes.
Edits traitEdits();
Edits largeTraitEdits();
/// Traits of the surface, on textures that are seen through: those take paths of their own.
Edits translucentEdits();
Edits composedEdits();

/// A shape of about so many lines, with a few traits.
Edit anyComposedModel(std::size_t lines, Choices& choices);
/// Leaves a model that is not valid as it is.
Edit anyTraitEdit(Choices& choices);
/// Gives each texture a valid image of any variant.
Edit anyImagesEdit(int longestSide);
/// Gives each texture an image of this variant, by its name in `imageVariants`.
Edit setEveryImage(std::string_view variant, Pattern pattern);
/// One mesh whose textures are related by the word: a base with a larger image, the word in its first placements, and
/// numbered series with gaps.
Edit familyOfNames(std::string_view word);

Edit editText(std::string what, std::function<std::string(std::string_view, Choices&)> change);
Edit replaceText(std::string what, std::function<std::string(Choices&)> make, std::size_t lines = 0);
Edit editDraft(std::string what, std::function<void(Draft&, Choices&)> change);
/// Changes one of the section's lines.
Edit editLine(std::string what, Section section, std::function<void(Line&, const Draft&)> change);
Edit editEveryLine(std::string what, Section section, std::function<void(Line&, std::int64_t position)> change);
/// Sets these fields of one of the section's lines.
Edit setFields(Section section, std::vector<std::size_t> fields, const std::string& value);
Edit setName(std::string what, const std::string& name);
Edit clearSection(Section section);
Edit changeLineEnds(std::string what, std::string_view ending);
Edit dropLastLineEnd();
Edit replaceByShape(Shape shape, std::int32_t size);
/// One after the other.
Edit both(const Edit& first, const Edit& second);

/// For an edit that adds about so many bytes.
Edit adding(std::size_t bytes, Edit edit);

/// The first of each list, then the second of each, and so on.
Edits inTurns(const std::vector<Edits>& lists);
/// In the order of their numbers.
Edits byTurn(std::vector<std::pair<double, Edit>> turns);

/// Like `write`, but a large model is left without its zero decimals, which halves the time that a loader takes.
std::string writeBriefly(const Model& model);

std::vector<std::size_t> realFields(Section section);

/// Each usual limit, then one past each, then one short of each, with the commonest limits kept ahead of the rest.
std::vector<std::int32_t> sizesAroundLimits();

}  // namespace neurosis::generator
