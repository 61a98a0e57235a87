#include <segue/graph/schema.hpp>

#include "console.hpp"

namespace segue::command {

Subcommand schema_command() {
  return {"schema", "Print a JSON Schema of graph files", {}, [](const Registry& registry) {
            say(json_schema(registry));
            return Exit::ok;
          }};
}

}  // namespace segue::command
