// A plugin that gives up half way.

#include <stdexcept>

#include <segue/plugins/plugin.hpp>

SEGUE_PLUGIN(registry) {
  registry.add({"half", {".half"}});
  throw std::runtime_error{"no licence"};
}
