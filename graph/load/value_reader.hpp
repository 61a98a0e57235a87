#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include <segue/graph/fields.hpp>

namespace segue {

/// Fills C++ values from JSON by their shapes, and says what is wrong with it.
class ValueReader {
 public:
  using Report = std::function<void(Position at, std::string code, std::string message)>;
  /// Reads a clip, an expression, a variable or a controller. The JSON is of the right kind.
  using Link = std::function<void(Shape::Kind kind, void* value, const Json& json)>;
  /// Describing a type is slow next to reading one of its values.
  using FieldCache = std::map<std::vector<Field> (*)(), std::vector<Field>>;

  ValueReader(FieldCache& cache, Report report, Link link = {})
      : cache_{cache}, report_{std::move(report)}, link_{std::move(link)} {}

  /// `what` names the value in messages. Returns false if the JSON is of another kind altogether,
  /// in which case a `Later` gets a JSON null.
  bool read(const Shape& shape, void* value, const Json& json, std::string_view what);

  /// Reads an object, but for its member `ignored`.
  void read_object(const Shape& shape, void* value, const Json& json,
                   std::string_view ignored = {});

 private:
  bool read(const Shape& shape, void* value, const Json& json, const Field& field);
  void read_fitting(const Shape& shape, void* value, const Json& json, const Field& field);
  void read_number(double& value, const Json& json, const Field& field);
  void read_two(const Shape& shape, void* value, const Json& json, const Field& field);
  void read_word(const Shape& shape, void* value, const Json& json, const Field& field);
  void read_items(const Shape& shape, void* value, const Json& json, const Field& field);
  void report_repeated(const Json& member);

  FieldCache& cache_;
  Report report_;
  Link link_;
};

}  // namespace segue
