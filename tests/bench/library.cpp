// Each entry point of the libraries, on a small model and a large one, with one thread.
#include <benchmark/benchmark.h>

#include "meshes.hpp"
#include "neurosis/lint.hpp"
#include "neurosis/tidy.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::bench {
namespace {

class AllFound : public Textures {
  TextureFile find(std::string_view /*name*/) override { return {TextureFile::Status::Found}; }
  std::string suggest(std::string_view /*name*/) override { return {}; }
};

float third(float value) {
  return value / 3;
}

struct Input {
  /// With a point too many, so that there is something to fix.
  explicit Input(std::size_t triangles) : model(torus(triangles)) {
    model.points.push_back({});
    text = write(model);
    document = read(text);
    unrounded = model;
    for (Point& point : unrounded.points) {
      std::ranges::transform(point, point.begin(), third);
    }
    for (Uvs& uvs : unrounded.triangles.uvs) {
      std::ranges::transform(uvs, uvs.begin(), third);
    }
    unroundedText = write(unrounded);
    for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
      everyRule.setLevel(rule, Level::Warning);
    }
  }

  Model model;
  std::string text;
  /// With values that six decimals cannot hold, as a computed mesh has.
  Model unrounded;
  std::string unroundedText;
  Document document;
  Settings defaults;
  Settings everyRule;
  AllFound textures;
};

template <typename Work>
void add(const char* name, Work work) {
  const auto measure = [work](benchmark::State& state) {
    Input input(static_cast<std::size_t>(state.range(0)));
    for ([[maybe_unused]] auto each : state) {
      benchmark::DoNotOptimize(work(input));
    }
    state.SetBytesProcessed(state.iterations() * std::ssize(input.text));
  };
  benchmark::RegisterBenchmark(name, measure)->Arg(200)->Arg(200000)->Unit(benchmark::kMicrosecond)->MinTime(0.2);
}

void addAll() {
  add("read", [](Input& input) { return read(input.text); });
  add("read, without vector code", [](Input& input) { return read(input.text, {.tuned = false}); });
  add("write", [](Input& input) { return write(input.model); });
  add("read, nine digits", [](Input& input) { return read(input.unroundedText); });
  add("write, nine digits", [](Input& input) { return write(input.unrounded); });
  add("tidy", [](Input& input) { return tidy(input.document); });
  add("lint", [](Input& input) { return lint(input.text, input.defaults, input.textures, {.limitPerRule = 10}); });
  add("lint, every rule",
      [](Input& input) { return lint(input.text, input.everyRule, input.textures, {.limitPerRule = 10}); });
  add("fix", [](Input& input) {
    return fix(input.text, input.defaults, input.textures, {.limitPerRule = 10, .gather = Safety::Unsafe});
  });
}

}  // namespace
}  // namespace neurosis::bench

int main(int argc, char** argv) {
  neurosis::bench::addAll();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
