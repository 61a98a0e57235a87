#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <segue/graph/diagnostic.hpp>
#include <segue/graph/ids.hpp>
#include <segue/graph/json.hpp>

namespace segue {

// Besides bool, double, std::string and ClipId, a field can have these types.

/// An expression that gives a number.
struct Expression {
  ExpressionId id = ExpressionId::none;
  explicit operator bool() const { return id != ExpressionId::none; }
};

/// An expression that gives true or false.
struct Condition {
  ExpressionId id = ExpressionId::none;
};

/// A variable that the controller reads. If it may be left out, make it a `std::optional`.
struct Input {
  VariableId id{};
};

/// A variable or trigger that the controller sets. If it may be left out, make it a
/// `std::optional`.
struct Output {
  VariableId id{};
};

/// A controller inside this one: an object with a `type`, or a clip's name.
struct Child {
  std::uint32_t index = 0;  ///< Among its parent's, in the order read.
};

/// A number, or `[min, max]`.
struct Range {
  double min = 0;
  double max = 0;
};

/// An object's members, in file order.
template <class T>
using Map = std::vector<std::pair<std::string, T>>;

/// A value with the place where it was written.
template <class T>
struct Placed {
  T value{};
  Position at;
  explicit operator bool() const { return at.line > 0; }
};

/// A value that the loader keeps as written, and reads once it knows every name.
template <class T>
struct Later {
  const Json* json = nullptr;
};

struct Field;

/// How a C++ type is written in a file. Loading, its messages and the schema all come from these.
struct Shape {
  enum class Kind : std::uint8_t {
    boolean,
    number,
    text,
    word,
    range,
    pair,
    clip,
    expression,
    condition,
    input,
    output,
    child,
    list,
    map,
    object,
    choice,
    placed,
    later,
  };

  Kind kind{};
  /// What a list, map, `placed` or `later` holds, or the alternatives of a choice.
  std::vector<Shape> inner;
  std::vector<std::string_view> words;
  std::vector<Field> (*fields)() = nullptr;  ///< Of an object.
  /// Makes room in `value` for what was read, and returns it. `which` is the word or alternative.
  void* (*open)(void* value, std::size_t which, const Json& json) = nullptr;
};

/// One member of an object in a file.
struct Field {
  std::string name;
  std::string help;
  bool required = false;
  Shape shape;
  std::function<void*(void*)> member;  ///< From the object's address to the member's.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::string code = "out-of-range";  ///< Of the error for a number out of bounds.

  /// Bounds every number in the field.
  Field& within(double least, double most, std::string error_code = "out-of-range") {
    min = least;
    max = most;
    code = std::move(error_code);
    return *this;
  }
};

/// The shape of any type that a field can have.
template <class T>
[[nodiscard]] Shape shape_of();

/// What `describe` lists a type's fields in.
template <class T>
struct Fields {
  std::vector<Field> list;

  /// A field that keeps the member's default when it is left out. The reference lasts until the
  /// next field is added.
  template <class Member, class Owner>
  Field& optional(std::string name, Member Owner::*member, std::string help) {
    return list.emplace_back(
        Field{std::move(name), std::move(help), false, shape_of<Member>(),
              [member](void* object) -> void* { return &(static_cast<T*>(object)->*member); }});
  }

  /// A field without which the load fails with `missing-key`.
  template <class Member, class Owner>
  Field& required(std::string name, Member Owner::*member, std::string help) {
    Field& field = optional(std::move(name), member, std::move(help));
    field.required = true;
    return field;
  }
};

// One overload for each type that a field can have.
namespace shapes {

using enum Shape::Kind;
template <class T>
using Of = std::type_identity<T>;

inline Shape shape(Of<bool> /*type*/) { return {boolean}; }
inline Shape shape(Of<double> /*type*/) { return {number}; }
inline Shape shape(Of<std::string> /*type*/) { return {text}; }
inline Shape shape(Of<Range> /*type*/) { return {range}; }
inline Shape shape(Of<std::array<double, 2>> /*type*/) { return {pair}; }
inline Shape shape(Of<ClipId> /*type*/) { return {clip}; }
inline Shape shape(Of<Expression> /*type*/) { return {expression}; }
inline Shape shape(Of<Condition> /*type*/) { return {condition}; }
inline Shape shape(Of<Input> /*type*/) { return {input}; }
inline Shape shape(Of<Output> /*type*/) { return {output}; }
inline Shape shape(Of<Child> /*type*/) { return {child}; }

/// An enum, for which `words_of(value)` gives an array of words in the order of its values. An
/// empty word is a value that cannot be written.
template <class T>
  requires requires { words_of(T{}); }
Shape shape(Of<T> /*type*/) {
  const auto words = words_of(T{});
  return {word,
          {},
          {words.begin(), words.end()},
          nullptr,
          [](void* value, std::size_t which, const Json&) -> void* {
            return &(*static_cast<T*>(value) = static_cast<T>(which));
          }};
}

template <class T>
  requires requires { &T::describe; }
Shape shape(Of<T> /*type*/) {
  return {object, {}, {}, [] {
            Fields<T> fields;
            T::describe(fields);
            return std::move(fields.list);
          }};
}

template <class T>
Shape shape(Of<std::vector<T>> /*type*/) {
  return {list, {shape_of<T>()}, {}, nullptr, [](void* value, std::size_t, const Json&) -> void* {
            return &static_cast<std::vector<T>*>(value)->emplace_back();
          }};
}

template <class T>
Shape shape(Of<Map<T>> /*type*/) {
  return {
      map, {shape_of<T>()}, {}, nullptr, [](void* value, std::size_t, const Json& json) -> void* {
        return &static_cast<Map<T>*>(value)->emplace_back(json.key, T{}).second;
      }};
}

template <class T>
Shape shape(Of<std::optional<T>> /*type*/) {
  return {placed, {shape_of<T>()}, {}, nullptr, [](void* value, std::size_t, const Json&) -> void* {
            return &static_cast<std::optional<T>*>(value)->emplace(T{});
          }};
}

template <class T>
Shape shape(Of<Placed<T>> /*type*/) {
  return {placed,
          {shape_of<T>()},
          {},
          nullptr,
          [](void* value, std::size_t, const Json& json) -> void* {
            static_cast<Placed<T>*>(value)->at = json.at;
            return &static_cast<Placed<T>*>(value)->value;
          }};
}

template <class T>
Shape shape(Of<Later<T>> /*type*/) {
  return {
      later, {shape_of<T>()}, {}, nullptr, [](void* value, std::size_t, const Json& json) -> void* {
        return &(static_cast<Later<T>*>(value)->json = &json);
      }};
}

/// The first alternative that is written as the same kind of JSON value is the one read.
template <class... Ts>
Shape shape(Of<std::variant<Ts...>> /*type*/) {
  return {choice,
          {shape_of<Ts>()...},
          {},
          nullptr,
          [](void* value, std::size_t which, const Json&) -> void* {
            auto& variant = *static_cast<std::variant<Ts...>*>(value);
            void* opened = nullptr;
            std::size_t i = 0;
            ((opened = i++ == which ? &variant.template emplace<Ts>() : opened), ...);
            return opened;
          }};
}

}  // namespace shapes

template <class T>
Shape shape_of() {
  return shapes::shape(std::type_identity<T>{});
}

}  // namespace segue
