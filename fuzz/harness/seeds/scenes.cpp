#include "harness/seeds/scenes.hpp"

#include <array>
#include <cmath>

#include "neurosis/geometry.hpp"

namespace neurosis::harness {
namespace {

constexpr double quantum = 1.0 / 16384;

class SceneBuilder {
 public:
  explicit SceneBuilder(Choices& choices) : choices_(choices) { model.textures = {"a.png", "b.png", "c.png"}; }

  void addPart(std::size_t room) {
    origin_ = anyStep(2);
    for (Vector& axis : axes_) {
      axis = choices_.oneIn(3) ? anyStep(1) : axis;
    }
    std::ranges::rotate(axes_, axes_.begin() + choices_.between(0, 2));
    texture_ = choices_.between(noTexture, 2);
    changesTexture_ = choices_.oneIn(3);
    isWelded_ = !choices_.oneIn(4);
    firstPoint_ = model.points.size();
    const int size = std::min(choices_.pick(std::array{1, 3, 8, 32, 128, 512}), static_cast<int>(room));
    using Add = void (SceneBuilder::*)(int);
    constexpr std::array<Add, 6> kinds{&SceneBuilder::addSheet, &SceneBuilder::addFan,     &SceneBuilder::addBook,
                                       &SceneBuilder::addBox,   &SceneBuilder::addNeedles, &SceneBuilder::addPile};
    (this->*choices_.pick(kinds))(size);
    for (std::size_t moves = choices_.below(4); moves > 0; --moves) {
      Point& point = model.points[firstPoint_ + choices_.below(model.points.size() - firstPoint_)];
      const double distance = std::ldexp(quantum, choices_.between(0, 8));
      point = rounded(vectorOf(point) + distance * anyStep(1));
    }
  }

  Model model;

 private:
  Vector anyStep(int most) {
    const auto step = [&] { return static_cast<double>(choices_.between(-most, most)); };
    return {step(), step(), step()};
  }

  static Point rounded(const Vector& place) {
    const auto round = [](double value) { return static_cast<float>(std::round(value / quantum) * quantum); };
    return {round(place.x), round(place.y), round(place.z)};
  }

  std::int32_t pointAt(const Vector& local) {
    const Point point = rounded(origin_ + local.x * axes_[0] + local.y * axes_[1] + local.z * axes_[2]);
    const auto own = model.points.begin() + static_cast<std::ptrdiff_t>(firstPoint_);
    const auto index =
        (isWelded_ ? std::find(own, model.points.end(), point) : model.points.end()) - model.points.begin();
    if (index == std::ssize(model.points)) {
      model.points.push_back(point);
    }
    return static_cast<std::int32_t>(index);
  }

  /// The places are in the part's own frame, and within 4 of its origin.
  void addFace(const Vector& a, const Vector& b, const Vector& c) {
    texture_ = changesTexture_ ? (texture_ + 1) % 3 : texture_;
    const auto uv = [](double along, double up) { return static_cast<float>((along + up / 2) / 4); };
    model.triangles.add({texture_,
                         0,
                         {pointAt(a), pointAt(b), pointAt(c)},
                         {uv(a.x, a.z), uv(a.y, a.z), uv(b.x, b.z), uv(b.y, b.z), uv(c.x, c.z), uv(c.y, c.z)}});
  }

  void addQuad(const Vector& corner, const Vector& along, const Vector& up) {
    addFace(corner, corner + along, corner + along + up);
    addFace(corner, corner + along + up, corner + up);
  }

  void addSheet(int size) {
    const int side = std::max(static_cast<int>(std::sqrt(size / 2)), 1);
    const double step = 2.0 / side;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        addQuad({column * step, row * step, 0}, {step, 0, 0}, {0, step, 0});
      }
    }
  }

  static Vector onRim(int spoke, int spokes) {
    const double angle = 6.25 * spoke / std::max(spokes, 4);
    return {2 * std::cos(angle), 2 * std::sin(angle), 0};
  }

  void addFan(int size) {
    const Vector hub{0, 0, choices_.pick(std::array{0.0, 1.0})};
    for (int spoke = 0; spoke < size; ++spoke) {
      addFace(hub, onRim(spoke, size), onRim(spoke + 1, size));
    }
  }

  void addBook(int size) {
    for (int page = 0; page < size; ++page) {
      addFace({0, 0, 0}, {0, 0, 2}, onRim(page, size));
    }
  }

  void addBox(int /*size*/) {
    const double side = choices_.pick(std::array{2.0, 1.0, -1.0, 4.0, -0.5});
    std::array<Vector, 3> edges{{{side, 0, 0}, {0, side, 0}, {0, 0, side}}};
    const Vector corner{-side / 2, -side / 2, -side / 2};
    for (int turn = 0; turn < 3; ++turn) {
      addQuad(corner, edges[1], edges[0]);
      addQuad(corner + edges[2], edges[0], edges[1]);
      std::ranges::rotate(edges, edges.begin() + 1);
    }
  }

  void addNeedles(int size) {
    const double width = std::ldexp(quantum, choices_.between(0, 8));
    const double twist = choices_.pick(std::array{0.0, 1.0, -1.0});
    for (int needle = 0; needle < size; ++needle) {
      const double at = 1.0 * needle / size;
      addFace({at, 0, 0}, {at + width, 0, 0}, {2 + at * twist, 3, 3 - at * twist * twist});
    }
  }

  void addPile(int size) {
    const double gap = quantum * choices_.between(0, 8);
    const double side = choices_.pick(std::array{1.0, 2 * quantum, 8 * quantum});
    const double tilt = quantum * choices_.between(0, 3);
    for (int layer = 0; layer < size; ++layer) {
      addFace({0, 0, layer * gap}, {side, 0, layer * gap}, {0, side, layer * gap + layer % 3 * tilt});
    }
  }

  Choices& choices_;
  Vector origin_{};
  std::array<Vector, 3> axes_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::int32_t texture_ = 0;
  bool changesTexture_ = false;
  bool isWelded_ = true;
  std::size_t firstPoint_ = 0;
};

}  // namespace

Model crowdedScene(Choices& choices, std::size_t triangles) {
  SceneBuilder builder(choices);
  for (int parts = choices.between(1, 12); parts > 0 && builder.model.triangles.size() < triangles; --parts) {
    builder.addPart(triangles - builder.model.triangles.size());
  }
  return std::move(builder.model);
}

Model repeatedScene(const Model& scene, int copies) {
  Model model;
  for (int copy = 0; copy < copies; ++copy) {
    const auto shift = [](int step) { return 3 * sceneReach * static_cast<float>(step % 8); };
    for (const auto& [x, y, z] : scene.points) {
      model.points.push_back({x + shift(copy), y + shift(copy / 8), z + shift(copy / 64)});
    }
    for (const std::string& name : scene.textures) {
      model.textures.push_back(std::to_string(copy) + name);
    }
  }
  for (std::size_t index = 0; index < scene.triangles.size(); ++index) {
    for (int copy = 0; copy < copies; ++copy) {
      Triangle triangle = scene.triangles[index];
      triangle.texture += triangle.texture == noTexture ? 0 : copy * static_cast<int>(scene.textures.size());
      for (std::int32_t& corner : triangle.corners) {
        corner += copy * static_cast<int>(scene.points.size());
      }
      model.triangles.add(triangle);
    }
  }
  return model;
}

}  // namespace neurosis::harness
