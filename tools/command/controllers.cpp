#include <algorithm>

#include <fmt/format.h>

#include <segue/graph/schema.hpp>

#include "console.hpp"

namespace segue::command {
namespace {

/// Lists the fields of the objects in `shape`. `open` has the objects that it lies inside, since
/// one may contain itself.
void show_fields(const Shape& shape, std::vector<std::vector<Field> (*)()> open) {
  for (const Shape& inner : shape.inner) show_fields(inner, open);
  if (shape.fields == nullptr || std::ranges::count(open, shape.fields) > 0) return;
  open.push_back(shape.fields);
  for (const Field& field : shape.fields()) {
    const std::string name = std::string(2 * open.size(), ' ') + field.name;
    say(printable(fmt::format("{:15} {} ({}{})", name, field.help,
                              field.required ? "required: " : "", described(field.shape))));
    show_fields(field.shape, open);
  }
}

Exit list_types(const Registry& registry) {
  for (const ControllerType& type : registry.controllers) {
    say(printable(type.help.empty() ? type.name : type.name + ": " + type.help));
    show_fields(type.shape, {});
    say("");
  }
  say("Asset formats");
  for (const Importer& importer : registry.importers) {
    say(printable(fmt::format("  {:13} {}", importer.name, fmt::join(importer.extensions, " "))));
  }
  return Exit::ok;
}

}  // namespace

Subcommand controllers_command() {
  return {"controllers",
          "List the controller types with their fields, and the asset formats",
          {},
          list_types};
}

}  // namespace segue::command
