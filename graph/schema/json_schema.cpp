#include <segue/graph/schema.hpp>

#include <algorithm>
#include <cmath>

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <segue/graph/load.hpp>

namespace segue {
namespace {

/// A kind of object. Each is written once under `$defs`, since some contain themselves.
struct ObjectForm {
  std::string name;
  std::vector<Field> (*fields)();
  const ControllerType* tag;  ///< Set if its `type` names that controller.
};

/// The members that write a schema add their keywords to the object that is open.
class SchemaWriter {
 public:
  explicit SchemaWriter(const Registry& registry) : registry_{registry} { out_.SetIndent(' ', 2); }

  std::string run() {
    out_.StartObject();
    keyword("$schema", "https://json-schema.org/draft/2020-12/schema");
    keyword("title", "A segue graph");
    write_object({{}, graph_file_shape().fields, nullptr});
    object_at("$defs", [&] {
      object_at(any_controller, [&] { write_any_controller(); });
      // Writing one form can add more.
      for (std::size_t next = 0; next < forms_.size();) {
        const ObjectForm form = forms_[next++];
        object_at(form.name, [&] { write_object(form); });
      }
    });
    out_.EndObject();
    return {buffer_.GetString(), buffer_.GetSize()};
  }

 private:
  static constexpr std::string_view any_controller = "controller";

  void string(std::string_view text) {
    out_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  void keyword(std::string_view key, std::string_view text) {
    if (text.empty()) return;
    string(key);
    string(text);
  }

  void keyword(std::string_view key, double number) {
    if (!std::isfinite(number)) return;
    string(key);
    if (number == std::trunc(number) && std::abs(number) < 0x1p53) {
      out_.Int64(static_cast<std::int64_t>(number));
    } else {
      out_.Double(number);
    }
  }

  template <class Write>
  void braces(Write write) {
    out_.StartObject();
    write();
    out_.EndObject();
  }

  template <class Write>
  void object_at(std::string_view key, Write write) {
    string(key);
    braces(write);
  }

  template <class Write>
  void list_at(std::string_view key, Write write) {
    string(key);
    out_.StartArray();
    write();
    out_.EndArray();
  }

  void refer_to(std::string_view name) { keyword("$ref", "#/$defs/" + std::string{name}); }

  /// A new form is named after `name`, as far as a reference can spell that.
  void refer_to(std::string name, const Shape& shape, const ControllerType* tag = nullptr) {
    for (const ObjectForm& form : forms_) {
      if (form.fields == shape.fields && form.tag == tag) return refer_to(form.name);
    }
    std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z'); });
    if (tag != nullptr) name += "Controller";
    if (name.empty() || name == any_controller ||
        std::ranges::count(forms_, name, &ObjectForm::name) > 0) {
      name += std::to_string(forms_.size());
    }
    refer_to(forms_.emplace_back(ObjectForm{std::move(name), shape.fields, tag}).name);
  }

  void write_object(const ObjectForm& form) {
    const std::vector<Field> fields = form.fields();
    if (form.tag != nullptr) keyword("description", form.tag->help);
    keyword("type", "object");
    object_at("properties", [&] {
      if (form.tag != nullptr) {
        object_at("type", [&] {
          keyword("description", form.tag->help);
          keyword("const", form.tag->name);
        });
      }
      for (const Field& field : fields) {
        object_at(field.name, [&] {
          keyword("description", field.help);
          write(field.shape, field);
        });
      }
    });
    list_at("required", [&] {
      if (form.tag != nullptr) string("type");
      for (const Field& field : fields) {
        if (field.required) string(field.name);
      }
    });
    string("additionalProperties");
    out_.Bool(false);
  }

  void write_any_controller() {
    list_at("anyOf", [&] {
      braces([&] { write_name("clip"); });
      for (const ControllerType& type : registry_.controllers) {
        braces([&] { refer_to(type.name, type.shape, &type); });
      }
    });
  }

  void write_child(const Shape& shape) {
    if (shape.words.empty()) return refer_to(any_controller);
    const auto& types = registry_.controllers;
    const auto type = std::ranges::find(types, shape.words.front(), &ControllerType::name);
    if (type == types.end()) return object_at("not", [] {});
    refer_to(type->name, type->shape);
  }

  void write_name(std::string_view kind) {
    keyword("type", "string");
    keyword("x-kind", kind);
  }

  void write_words(const Shape& shape) {
    keyword("type", "string");
    list_at("enum", [&] {
      for (const std::string_view word : shape.words) {
        if (!word.empty()) string(word);
      }
    });
  }

  void write_expression(std::string_view kind, std::string_view literal_type) {
    list_at("anyOf", [&] {
      braces([&] { write_name(kind); });
      braces([&] { keyword("type", literal_type); });
    });
  }

  void write_choice(const std::vector<Shape>& alternatives, const Field& field) {
    list_at("anyOf", [&] {
      for (const Shape& shape : alternatives) braces([&] { write(shape, field); });
    });
  }

  void write(const Shape& shape, const Field& field) {
    using enum Shape::Kind;
    switch (shape.kind) {
      case boolean:
        return keyword("type", "boolean");
      case number:
        keyword("type", "number");
        keyword("minimum", field.min);
        return keyword("maximum", field.max);
      case text:
        return keyword("type", "string");
      case word:
        return write_words(shape);
      case range:
        return write_choice({Shape{number}, Shape{pair}}, field);
      case pair:
        write({list, {Shape{number}}}, field);
        keyword("minItems", 2);
        return keyword("maxItems", 2);
      case clip:
        return write_name("clip");
      case expression:
        return write_expression("expression", "number");
      case condition:
        return write_expression("condition", "boolean");
      case input:
        return write_name("input");
      case output:
        return write_name("output");
      case child:
        return write_child(shape);
      case list:
        keyword("type", "array");
        return object_at("items", [&] { write(shape.inner.front(), field); });
      case map:
        keyword("type", "object");
        return object_at("additionalProperties", [&] { write(shape.inner.front(), field); });
      case object:
        return refer_to(field.name, shape);
      case choice:
        return write_choice(shape.inner, field);
      case placed:
      case later:
        return write(shape.inner.front(), field);
    }
  }

  const Registry& registry_;
  std::vector<ObjectForm> forms_;
  rapidjson::StringBuffer buffer_;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> out_{buffer_};
};

}  // namespace

std::string json_schema(const Registry& registry) { return SchemaWriter{registry}.run(); }

}  // namespace segue
