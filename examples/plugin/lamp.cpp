#include <segue/plugins/plugin.hpp>

#include "charge.hpp"
#include "flash.hpp"
#include "tones.hpp"

SEGUE_PLUGIN(registry) {
  registry.add<lamp::Flash>("flash", "Flashes a number of times");
  registry.add<lamp::Charge>("charge", "Lasts until it has stored enough energy");
  registry.add({"tones", {".tones"}, lamp::read_tones});
}
