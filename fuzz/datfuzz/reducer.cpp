#include "datfuzz/reducer.hpp"

#include "datfuzz/text_reducer.hpp"

namespace datfuzz {
namespace {

class Reducer {
 public:
  Reducer(Finding& finding, Loader& loader, unsigned worker, double seconds)
      : best_(finding), loader_(loader), worker_(worker), seconds_(seconds) {}

  /// False if time ran out first.
  bool reduce() {
    removeInputsBefore();
    removeImages();
    reduceText(
        best_.test.input.text, [&](const std::string& text) { return attemptText(text); }, [&] { return hasTime(); });
    return hasTime();
  }

 private:
  bool hasTime() const { return elapsed_.seconds() < seconds_ && !interrupted(); }

  std::optional<LoaderFailure> failureOf(const TestCase& test, Patience patience) {
    // What failed only after other inputs must not come to depend on the reducer's own.
    const bool needsFresh = best_.failure.trigger == afterOtherInputs;
    return (needsFresh ? loader_.testFresh(test, worker_, patience) : loader_.test(test.input, worker_, patience))
        .failure;
  }

  /// Keeps the test if it fails alike.
  bool attempt(TestCase test) {
    if (!hasTime()) {
      return false;
    }
    const bool isHang = best_.failure.kind == Kind::Hang;
    const bool mayBeSlowness = isHang && test.input.text.size() > largeInputBytes;
    std::optional<LoaderFailure> failure = failureOf(test, mayBeSlowness ? Patience::Double : Patience::Brief);
    if (!isHang && failure && failure->kind == Kind::Hang) {
      failure = failureOf(test, Patience::Full);
    }
    if (!failure || !failsAlike(*failure, best_.failure)) {
      return false;
    }
    best_.failure = std::move(*failure);
    best_.test = std::move(test);
    return true;
  }

  bool attemptText(const std::string& text) {
    TestCase test{{text, best_.test.input.what, best_.test.input.images}, best_.test.before};
    test.input.dropUnnamedImages();
    return attempt(std::move(test));
  }

  /// Removes pieces of the list that `listIn(test)` gives.
  template <typename ListIn>
  void shortenList(const ListIn& listIn) {
    removePieces([&] { return listIn(best_.test).size(); },
                 [&](std::size_t first, std::size_t last) {
                   TestCase test = best_.test;
                   auto& list = listIn(test);
                   list.erase(std::next(list.begin(), static_cast<std::ptrdiff_t>(first)),
                              std::next(list.begin(), static_cast<std::ptrdiff_t>(last)));
                   return attempt(std::move(test));
                 });
  }

  void removeInputsBefore() {
    shortenList([](TestCase& test) -> auto& { return test.before; });
  }

  /// An image is kept whole or made plain: a shorter one is damaged in another way, and shows another fault.
  void removeImages() {
    shortenList([](TestCase& test) -> auto& { return test.input.images; });
  }

  Finding& best_;
  Loader& loader_;
  unsigned worker_;
  double seconds_;
  Stopwatch elapsed_;
};

}  // namespace

void reduceFinding(Finding& finding, Loader& loader, unsigned worker, double seconds) {
  Finding reduced = finding;
  reduced.isReduced = Reducer(reduced, loader, worker, seconds).reduce();
  // Brief runs only suggest a hang, and a process that stays may have failed because of an earlier attempt.
  if (finding.failure.kind == Kind::Hang || loader.options().persistent) {
    const std::optional<LoaderFailure> failure = loader.testFresh(reduced.test, worker).failure;
    if (!failure || !failsAlike(*failure, reduced.failure)) {
      return;
    }
    reduced.failure = *failure;
  }
  finding = std::move(reduced);
}

}  // namespace datfuzz
