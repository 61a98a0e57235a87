#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace segue::test {

/// An object's name, which the two forms write differently.
struct FbxName {
  std::string name;
  std::string kind;
};

struct FbxRecord {
  /// An array of floats is key attributes, which text writes as their bits.
  using Value = std::variant<std::int64_t, double, std::string, FbxName, std::vector<std::int64_t>,
                             std::vector<double>, std::vector<float>>;

  std::string name;
  std::vector<Value> values;
  std::vector<FbxRecord> children;
};

struct FbxProperty {
  std::string name;
  std::vector<double> values;
};

using FbxProperties = std::vector<FbxProperty>;

struct FbxKey {
  static constexpr std::int64_t stepped = 0x2;
  static constexpr std::int64_t stepped_next = 0x102;
  static constexpr std::int64_t linear = 0x4;
  static constexpr std::int64_t cubic = 0x408;
  static constexpr std::int64_t automatic = 0x2108;

  double time = 0;
  double value = 0;
  std::int64_t flags = linear;
  std::array<float, 4> data{};  ///< Its slope out, the next key's slope in, and their weights.
};

/// Builds an FBX file. Objects are known by their ids.
class FbxFile {
 public:
  using Id = std::int64_t;
  static constexpr double ticks_a_second = 46'186'158'000;

  Id add(const std::string& kind, const std::string& name, Id parent,
         const FbxProperties& properties = {}, const std::string& subkind = {});

  Id model(const std::string& name, Id parent = 0, const FbxProperties& properties = {}) {
    return add("Model", name, parent, properties);
  }

  /// Adds a take, and gives its base layer.
  Id take(const std::string& name, double start, double stop);

  /// Adds a layer to the latest take.
  Id layer(const FbxProperties& properties) {
    return add("AnimationLayer", "", stack_, properties);
  }

  /// Animates one component of a property, such as `X`. Gives the curve.
  Id animate(Id layer, Id object, const std::string& property, const std::string& component,
             const std::vector<FbxKey>& keys);

  void connect(Id child, Id parent, const std::string& property = {});

  [[nodiscard]] FbxRecord& object(Id id) { return objects_.children[id - 1]; }

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string binary() const;

  FbxProperties settings{{"UnitScaleFactor", {100}}};
  std::int64_t version = 7500;

 private:
  [[nodiscard]] std::vector<FbxRecord> records() const;

  FbxRecord objects_{"Objects"};
  FbxRecord connections_{"Connections"};
  Id stack_ = 0;
};

}  // namespace segue::test
