#include <bit>

#include "edit/edit.hpp"
#include "edit/shift.hpp"

namespace neurosis::rules {
namespace {

/// Whether this parent already draws most of the stale triangles as they are.
bool drawsStaleTriangles(Parent& parent, const Shift& shift) {
  const std::vector<Overlay>& overlays = parent.matching().overlays;
  const auto isDrawn = [&](const StaleTriangle& stale) { return overlays[stale.triangle].isUnchanged; };
  return 2 * std::ranges::count_if(shift.stale, isDrawn) > std::ssize(shift.stale);
}

/// One parent is enough to show it, if no other had it: a branch that inserts a point and a branch that adds triangles
/// are each right, and their merge is wrong.
template <typename Find>
std::optional<Shift> newShift(const Context& context, const Find& find) {
  for (Parent* parent : context.parents) {
    std::optional<Shift> shift = find(*parent);
    const auto hadIt = [&](Parent* other) {
      return other != parent && drawsStaleTriangles(*other, *shift) && !find(*other);
    };
    if (shift && std::ranges::none_of(context.parents, hadIt)) {
      return shift;
    }
  }
  return std::nullopt;
}

/// Inserted points are known by how many at the end are out of use. That is the same with history and without, and
/// grows with each further slip. Any other shift needs history to be found, and so is never old.
Identity tagOf(const Model& model, const Shift& shift) {
  const std::vector<Index>& later = shift.records.later;
  if (shift.section != Section::Points || later.back() == unpaired || later.back() < later.size()) {
    return 0;
  }
  std::int64_t highest = 0;
  for (const Corners& corners : model.triangles.corners) {
    highest = std::max<std::int64_t>(highest, std::ranges::max(corners));
  }
  return static_cast<Identity>(std::ssize(model.points) - 1 - highest);
}

/// An edit that leaves the triangles as they were did not shift them, whatever the file alone suggests.
std::optional<Shift> credibleGuess(Context& context) {
  std::optional<Shift> guess = context.document.isWhole() ? guessPointShift(context) : std::nullopt;
  const auto refutes = [&](Parent* parent) {
    if (!drawsStaleTriangles(*parent, *guess) ||
        drawnOnceMended(*parent, context, &*guess) > drawnOnceMended(*parent, context, nullptr)) {
      return false;
    }
    // The same finding in the earlier version makes it an old one.
    const std::optional<Shift> old = guessPointShift(parent->earlier());
    return !old || tagOf(parent->earlier().model, *old) != tagOf(context.model, *guess);
  };
  return guess && std::ranges::any_of(context.parents, refutes) ? std::nullopt : guess;
}

/// The records without a partner that stand before one that has one. Those at the end shift nothing.
std::vector<Index> unpairedWithin(const std::vector<Index>& partners) {
  std::vector<Index> found;
  std::size_t within = 0;
  for (Index record = 0; record < partners.size(); ++record) {
    if (partners[record] == unpaired) {
      found.push_back(record);
    } else {
      within = found.size();
    }
  }
  found.resize(within);
  return found;
}

/// History knows which lines are new, even where the triangles followed some of them. The guess is moved to the one
/// that draws most of the earlier version.
void placeByHistory(Context& context, Shift& guess) {
  Parent& parent = *context.parents.front();
  const auto count = static_cast<Index>(guess.records.earlier.size() - guess.records.later.size());
  Pairing lines = pairByPlace({}, parent.earlier().model, context.model, context.jobs);
  pairGaps(lines);
  const std::vector<Index> inserted = unpairedWithin(lines.earlier);
  constexpr std::size_t mostToTry = 8;
  if (inserted.empty() || inserted.size() > mostToTry) {
    return;
  }
  std::size_t most = drawnOnceMended(parent, context, &guess);
  for (const Index at : inserted) {
    Shift other = shiftOfInsertion(context.model, at, count);
    const std::size_t drawn = other.stale.empty() ? 0 : drawnOnceMended(parent, context, &other);
    if (drawn > most || (drawn == most && drawn > context.model.triangles.size())) {
      most = drawn;
      guess = std::move(other);
    }
  }
}

/// Where the edit also renumbered or rewrote triangles, their lines tell only part of it, and the file may tell more.
std::optional<Shift> pointShiftOf(Context& context, bool mayGuess) {
  std::optional<Shift> shift = newShift(context, [&](Parent& parent) { return pointShiftSince(parent, context); });
  if (!shift) {
    shift = newShift(context, [&](Parent& parent) { return exchangedReferencesSince(parent, context); });
  }
  std::optional<Shift> guess = mayGuess && (!shift || shift->isFixInDoubt) ? credibleGuess(context) : std::nullopt;
  if (guess && !context.parents.empty()) {
    placeByHistory(context, *guess);
  }
  if (mayGuess && !shift && !guess) {
    return newShift(context, [&](Parent& parent) { return shiftOfLostTriangles(parent, context); });
  }
  const auto drawnWith = [&](const Shift& one) { return drawnOnceMended(*context.parents.front(), context, &one); };
  return guess && (!shift || drawnWith(*guess) > drawnWith(*shift)) ? std::move(guess) : std::move(shift);
}

/// The old number of the first record that has another now.
Index firstRenumbered(const Pairing& records) {
  Index record = 0;
  while (records.later[record] == record || records.later[record] == unpaired) {
    ++record;
  }
  return record;
}

/// "a point was inserted at 12".
std::string whatShifted(const Shift& shift) {
  const std::string_view noun = recordOf(shift.section).name;
  const std::vector<Index>& later = shift.records.later;
  const Index first = firstRenumbered(shift.records);
  const std::vector<Index> inserted = unpairedWithin(shift.records.earlier);
  const std::vector<Index> removed = unpairedWithin(later);
  const auto isOneRun = [](const std::vector<Index>& run) { return run.back() - run.front() + 1 == run.size(); };
  if (!inserted.empty() && inserted.front() < later[first] && later[first] > first) {
    const bool isOne = inserted.size() == 1;
    const std::array<std::string_view, 2> verbs{isOne ? "was" : "were",
                                                isOne ? "seems to have been" : "seem to have been"};
    return fmt::format("{} {} inserted{} {} {}",
                       isOne ? fmt::format("a {}", noun) : counted(std::ssize(inserted), noun),
                       verbs[shift.evidence == Shift::Evidence::Records ? 0 : 1],
                       isOneRun(inserted) ? "" : ", the first", shift.isPlaceInDoubt ? "near" : "at", inserted.front());
  }
  if (!removed.empty() && removed.front() < first) {
    return removed.size() == 1 ? fmt::format("{} {} was removed", noun, removed.front())
                               : fmt::format("{} {}s were removed, from {} on", removed.size(), noun, removed.front());
  }
  std::size_t renumbered = 0;
  for (Index record = 0; record < later.size(); ++record) {
    renumbered += later[record] != record && later[record] != unpaired ? 1 : 0;
  }
  return renumbered == 2 && later[first] < later.size() && later[later[first]] == first
             ? fmt::format("{}s {} and {} changed places", noun, first, later[first])
             : fmt::format("the {}s were put in another order from {} on", noun, first);
}

std::size_t fieldOf(const Shift& shift, std::size_t bit) {
  return shift.section == Section::Points ? field::firstCorner + bit : field::texture;
}

Index numberIn(const Model& model, const Shift& shift, Index triangle, std::size_t bit) {
  return shift.section == Section::Points ? model.triangles.corners[triangle][bit] : model.triangles.texture[triangle];
}

std::string summaryOf(const Shift& shift) {
  if (shift.evidence == Shift::Evidence::Lines) {
    const Index first = firstRenumbered(shift.records);
    return fmt::format("in {}, point numbers were exchanged, such as {} for {}, and the points kept their lines",
                       counted(std::ssize(shift.stale), "triangle"), first, shift.records.later[first]);
  }
  return fmt::format("{}, and {} still {} the old numbers", whatShifted(shift),
                     counted(std::ssize(shift.stale), "triangle"), shift.stale.size() == 1 ? "uses" : "use");
}

std::string adviceOn(const Shift& shift) {
  const std::string_view noun = recordOf(shift.section).name;
  if (shift.lost) {
    return fmt::format("put the old {} {} back, or remove the triangles that used it and update the others", noun,
                       *shift.lost);
  }
  if (shift.evidence == Shift::Evidence::Lines) {
    return "put the triangles' numbers back, or move the points' lines to match";
  }
  if (shift.isPlaceInDoubt) {
    return shift.evidence == Shift::Evidence::FileAlone
               ? "find the inserted line, and raise the triangles' point numbers from there up"
               : "put the points' lines back in their old order";
  }
  const std::vector<Index>& later = shift.records.later;
  const Index first = firstRenumbered(shift.records);
  const std::int64_t step = std::int64_t{later[first]} - first;
  for (Index record = first; record < later.size(); ++record) {
    if (later[record] != record + step) {
      return fmt::format("give those triangles the new numbers of their {}s", noun);
    }
  }
  return fmt::format("in those triangles, {} {} {} each {} number from {} up", step > 0 ? "add" : "take",
                     std::abs(step), step > 0 ? "to" : "from", noun, first);
}

Diagnostic describeShifts(const Context& context, std::span<const Shift> shifts) {
  const Shift& shift = shifts.front();
  const std::string_view noun = recordOf(shift.section).name;
  const Index first = firstRenumbered(shift.records);
  Diagnostic finding = context.about(shift.section, shift.records.later[first]);
  finding.message = summaryOf(shift);
  finding.label = shift.evidence == Shift::Evidence::Lines ? fmt::format("its triangles now say {}", first)
                                                           : fmt::format("this was {} {}", noun, first);
  finding.help = adviceOn(shift) + R"(; if the change is meant, set "shifted-references" to "warning")";
  const StaleTriangle& stale = shift.stale.front();
  const auto bit = static_cast<std::size_t>(std::countr_zero(stale.fields));
  const Index meant = shift.records.later[numberIn(context.model, shift, stale.triangle, bit)];
  finding.related = {{context.document.fieldSpan(Section::Triangles, stale.triangle, fieldOf(shift, bit)),
                      meant == unpaired ? fmt::format("triangle {} means a {} that is gone", stale.triangle, noun)
                                        : fmt::format("triangle {} means {} {}", stale.triangle, noun, meant)}};
  for (const Shift& other : shifts.subspan(1)) {
    finding.related.push_back(
        {context.document.recordSpan(other.section, other.records.later[firstRenumbered(other.records)]),
         "also, " + summaryOf(other)});
  }
  return finding;
}

void updateReferences(const Model& model, const Shift& shift, Fixes& fixes) {
  Redirection redirection{std::vector<Index>{}, 0, shift.records.later};
  for (const StaleTriangle& stale : shift.stale) {
    // A redirection turns all of a triangle's corners, which is wrong where some were updated by hand.
    bool isAllStale = true;
    for (std::size_t bit = 0; bit < 3 && shift.section == Section::Points; ++bit) {
      const Index number = numberIn(model, shift, stale.triangle, bit);
      isAllStale = isAllStale && ((stale.fields >> bit & 1) != 0 || number >= redirection.targets.size() ||
                                  redirection.targets[number] == number);
    }
    if (isAllStale) {
      redirection.triangles->push_back(stale.triangle);
    }
    for (std::size_t bit = 0; bit < 3 && !isAllStale; ++bit) {
      if ((stale.fields >> bit & 1) != 0) {
        const Index meant = redirection.targets[numberIn(model, shift, stale.triangle, bit)];
        fixes.fieldEdits[Section::Triangles].push_back({stale.triangle, fieldOf(shift, bit), std::to_string(meant)});
      }
    }
  }
  fixes.redirections[shift.section].push_back(std::move(redirection));
}

void checkShiftedReferences(Context& context, Findings& findings) {
  std::vector<Shift> shifts;
  if (auto shift = newShift(context, [&](Parent& parent) { return textureShiftSince(parent, context.model); })) {
    shifts.push_back(std::move(*shift));
  }
  if (std::optional<Shift> ofPoints = pointShiftOf(context, shifts.empty())) {
    shifts.push_back(std::move(*ofPoints));
  }
  if (shifts.empty()) {
    return;
  }
  const Shift& first = shifts.front();
  const Shift& last = shifts.back();
  const bool isKnown = last.evidence == Shift::Evidence::Records || last.evidence == Shift::Evidence::Lines;
  std::optional<Safety> fix = isKnown && !last.isFixInDoubt ? Safety::Safe : Safety::Unsafe;
  if (std::ranges::any_of(shifts, [](const Shift& shift) { return shift.lost || shift.isPlaceInDoubt; })) {
    fix.reset();
  }
  const Subject subject = Subject{first.section, first.records.later[firstRenumbered(first.records)]};
  findings.report(
      subject.knownOnlyBy(tagOf(context.model, first)), [&] { return describeShifts(context, shifts); }, fix,
      // Points come first: until they are right, some triangles are paired with the wrong earlier ones, or with none.
      [&](Fixes& fixes) { updateReferences(context.model, last, fixes); });
}

}  // namespace

extern constexpr Rule shiftedReferences{
    .name = "shifted-references",
    .scope = Rule::Scope::WholeMesh,
    .history = Rule::History::Helps,
    .findsWreckage = true,
    .explainsBadReferences = true,
    .summary = "Points or textures got other numbers, and triangles kept the old ones",
    .explanation =
        "Insert, remove or move a line and renumber the later ones, and each triangle that is not updated uses the "
        "wrong record. The file may still load, with the model shredded. With the earlier version, any such shift is "
        "looked for, and so are numbers that were exchanged in the triangles alone. From the file alone, inserted "
        "points are: the last points are then unused, and adding to the "
        "references makes the surface much smoother. It is reported once, at the first record that moved.",
    .fix =
        "Updates the references. Safe where the earlier version shows what each triangle means, and otherwise unsafe. "
        "There is none while "
        "a triangle means a record that was removed, or while the file alone leaves the place in doubt.",
    .bad = {R"(0.5
0 7 4
0 0 0 0
1 4 4 0
2 0 1 0
3 1 0 0
4 1 1 0
5 2 0 0
6 2 1 0
0 -1 0 0 2 1 0 0 0 0 0 0
1 -1 0 1 2 3 0 0 0 0 0 0
2 -1 0 2 4 3 0 0 0 0 0 0
3 -1 0 3 4 5 0 0 0 0 0 0
)",
            "Point 1 is new."},
    .good = {examples::square},
    .check = checkShiftedReferences,
};

}  // namespace neurosis::rules
