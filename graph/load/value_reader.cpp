#include "load/value_reader.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include <segue/graph/schema.hpp>
#include <segue/graph/suggestion.hpp>

namespace segue {
namespace {

using enum Shape::Kind;

bool fits(const Shape& shape, const Json& json) {
  const auto is = [&](auto... kinds) { return ((json.kind == kinds) || ...); };
  switch (shape.kind) {
    case boolean:
      return is(Json::Kind::boolean);
    case number:
      return is(Json::Kind::number);
    case text:
    case word:
    case clip:
    case input:
    case output:
      return is(Json::Kind::string);
    case range:
      return is(Json::Kind::number, Json::Kind::array);
    case expression:
      return is(Json::Kind::number, Json::Kind::string);
    case condition:
      return is(Json::Kind::boolean, Json::Kind::string);
    case child:
      return is(Json::Kind::object) || (is(Json::Kind::string) && shape.words.empty());
    case pair:
    case list:
      return is(Json::Kind::array);
    case map:
    case object:
      return is(Json::Kind::object);
    case choice:
    case placed:
    case later:
      break;
  }
  return std::ranges::any_of(shape.inner, [&](const Shape& inner) { return fits(inner, json); });
}

std::string described(const Json& json) {
  if (json.kind == Json::Kind::string) return fmt::format("the string \"{:.40}\"", json.text);
  if (json.kind == Json::Kind::boolean) return json.boolean ? "true" : "false";
  constexpr std::array names{"null", "", "a number", "", "a list", "an object"};
  return names.at(static_cast<std::size_t>(json.kind));
}

/// An id has no value that stands for none, so only a `std::optional` of one can be left out.
bool must_be_given(const Field& field) {
  const Shape::Kind kind = field.shape.kind;
  return field.required || kind == clip || kind == input || kind == output || kind == child;
}

/// The field that `key` nearly is, in quotes, or else all that there are, without.
std::string advice_for(std::string_view key, const std::vector<Field>& fields) {
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  const std::string suggestion = suggest(key, names);
  return suggestion.empty() && !names.empty()
             ? fmt::format("; there are {}", fmt::join(names, ", "))
             : suggestion;
}

}  // namespace

bool ValueReader::read(const Shape& shape, void* value, const Json& json, std::string_view what) {
  return read(shape, value, json, Field{.name = std::string{what}});
}

bool ValueReader::read(const Shape& shape, void* value, const Json& json, const Field& field) {
  if (fits(shape, json)) {
    read_fitting(shape, value, json, field);
    return true;
  }
  // Left empty, the field would be reported once more, as missing.
  static const Json refused;
  if (value != nullptr && shape.kind == later) shape.open(value, 0, refused);
  if (value != nullptr && shape.kind == placed && shape.inner[0].kind == number) {
    shape.open(value, 0, json);
  }
  const std::string what = json.key_at.line > 0 ? fmt::format("\"{}\"", json.key)
                           : field.member == nullptr
                               ? field.name
                               : fmt::format("each item of \"{}\"", field.name);
  report_(json.at, "wrong-type",
          fmt::format("{} must be {}, not {}", what, described(shape), described(json)));
  return false;
}

void ValueReader::read_fitting(const Shape& shape, void* value, const Json& json,
                               const Field& field) {
  switch (shape.kind) {
    case boolean:
      *static_cast<bool*>(value) = json.boolean;
      return;
    case number:
      return read_number(*static_cast<double*>(value), json, field);
    case text:
      *static_cast<std::string*>(value) = json.text;
      return;
    case word:
      return read_word(shape, value, json, field);
    case range:
    case pair:
      return read_two(shape, value, json, field);
    case list:
    case map:
      return read_items(shape, value, json, field);
    case object:
      return read_object(shape, value, json);
    case choice:
    case placed: {
      const auto inner =
          std::ranges::find_if(shape.inner, [&](const Shape& s) { return fits(s, json); });
      return read_fitting(*inner, shape.open(value, inner - shape.inner.begin(), json), json,
                          field);
    }
    case later:
      shape.open(value, 0, json);
      return;
    default:
      return link_(shape.kind, value, json);
  }
}

void ValueReader::read_number(double& value, const Json& json, const Field& field) {
  if (json.number >= field.min && json.number <= field.max) {
    value = json.number;
    return;
  }
  report_(json.at, field.code,
          fmt::format("\"{}\" must be from {} to {}, not {}", field.name, field.min, field.max,
                      json.number));
}

void ValueReader::read_two(const Shape& shape, void* value, const Json& json, const Field& field) {
  std::array<double, 2> two{};
  if (json.kind == Json::Kind::number) {
    read_number(two[0], json, field);
    two[1] = two[0];
  } else if (json.items.size() == 2) {
    for (const std::size_t i : {0, 1}) read(Shape{number}, &two[i], json.items[i], field);
    if (shape.kind == range && json.items[0].number > json.items[1].number) {
      report_(json.at, field.code,
              fmt::format("\"{}\" must be [min, max], the smaller first", field.name));
    }
  } else {
    report_(json.at, "wrong-type",
            fmt::format("\"{}\" must have two numbers, not {}", field.name, json.items.size()));
  }
  if (shape.kind == range) {
    *static_cast<Range*>(value) = {two[0], two[1]};
  } else {
    *static_cast<std::array<double, 2>*>(value) = two;
  }
}

void ValueReader::read_word(const Shape& shape, void* value, const Json& json, const Field& field) {
  const auto found = std::ranges::find(shape.words, json.text);
  if (found != shape.words.end() && !json.text.empty()) {
    shape.open(value, found - shape.words.begin(), json);
    return;
  }
  report_(json.at, "unknown-value",
          fmt::format("\"{}\" takes {}, not \"{}\"{}", field.name, described(shape), json.text,
                      suggest(json.text, shape.words)));
}

void ValueReader::report_repeated(const Json& member) {
  report_(member.key_at, "repeated-key", fmt::format("\"{}\" is given twice", member.key));
}

void ValueReader::read_items(const Shape& shape, void* value, const Json& json,
                             const Field& field) {
  const Shape& inner = shape.inner[0];
  std::unordered_set<std::string_view> keys;
  for (const Json& item : json.items) {
    if (shape.kind == map && !keys.insert(item.key).second) {
      report_repeated(item);
    } else {
      // An item of the wrong kind is only reported, so that it raises no more problems.
      read(inner, fits(inner, item) ? shape.open(value, 0, item) : nullptr, item, field);
    }
  }
}

void ValueReader::read_object(const Shape& shape, void* value, const Json& json,
                              std::string_view ignored) {
  const auto [entry, is_new] = cache_.try_emplace(shape.fields);
  if (is_new) entry->second = shape.fields();
  const std::vector<Field>& fields = entry->second;

  std::vector<bool> given(fields.size() + 1);
  std::string suggested;
  for (const Json& member : json.items) {
    const auto field = std::ranges::find(fields, member.key, &Field::name);
    if (field == fields.end() && (member.key != ignored || ignored.empty())) {
      const std::string advice = advice_for(member.key, fields);
      suggested += advice;
      report_(member.key_at, "unknown-key",
              fmt::format("no field \"{}\" here{}", member.key, advice));
    } else if (given[field - fields.begin()]) {
      report_repeated(member);
    } else {
      given[field - fields.begin()] = true;
      if (field != fields.end()) read(field->shape, field->member(value), member, *field);
    }
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!must_be_given(fields[i]) || given[i] ||
        suggested.find('"' + fields[i].name + '"') != std::string::npos) {
      continue;
    }
    report_(json.at, "missing-key", fmt::format("\"{}\" is missing", fields[i].name));
  }
}

}  // namespace segue
