#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace neurosis {

enum class Level : std::uint8_t { Off, Note, Warning, Error };

std::string_view nameOf(Level level);
std::optional<Level> levelNamed(std::string_view name);

/// A safe fix has one possible meaning, removes no record and hides no loss.
enum class Safety : std::uint8_t { Safe, Unsafe };

std::string_view nameOf(Safety safety);

struct Option {
  enum class Type : std::uint8_t { Number, Size, Count, Boolean };

  std::string_view name;
  /// A size is a number and a count a whole one, neither below 0. A boolean is held as 0 or 1.
  Type type;
  /// Nothing for a limit that applies only once it is set.
  std::optional<double> fallback;
  std::string_view description;
};

struct Example {
  /// Empty where no text can show it.
  std::string_view model;
  /// What the text does not show.
  std::string_view note{};
  /// The version before the edit, for a rule that looks at history. Otherwise empty.
  std::string_view earlier{};
};

struct Context;
struct Document;
class Findings;

struct Rule {
  enum class Scope : std::uint8_t {
    /// The reader finds it. It is always an error.
    Format,
    /// Runs on every record that could be read.
    Records,
    /// Waits until the model is whole.
    WholeMesh,
  };

  /// What a rule makes of the model's earlier version.
  enum class History : std::uint8_t { Ignored, Helps, Needed };

  struct Setting {
    std::string_view option;
    double value;
  };

  std::string_view name;
  Scope scope;
  Level level = Level::Error;
  /// The default becomes an error once the project says where its textures are.
  bool isErrorWithTextureDirs = false;
  History history = History::Ignored;
  /// Its errors mean that the mesh is not the one meant. While one stands, the later whole-mesh rules are quiet, and
  /// the other later rules offer no unsafe fix.
  bool findsWreckage = false;
  /// A whole-mesh rule that can explain references to missing points and textures, and so does not wait for those.
  bool explainsBadReferences = false;
  /// One line, without a full stop.
  std::string_view summary;
  std::string_view explanation;
  /// What `--fix` does, and when that is safe. Empty if there is no fix.
  std::string_view fix{};
  std::span<const Option> options{};
  /// The options that the two examples are checked with.
  std::span<const Setting> exampleSettings{};
  Example bad;
  Example good;
  /// Reports findings in order of position. A format rule without one passes on the reader's errors as they are.
  void (*check)(Context& context, Findings& findings) = nullptr;

  /// Whether enough of the document could be read for this rule to judge it.
  bool runsOn(const Document& document) const;
};

/// The format rules, the edit rules, then the content rules. A rule's place here is its index everywhere.
std::span<const Rule* const> allRules();

std::optional<std::size_t> findRule(std::string_view name);

}  // namespace neurosis
