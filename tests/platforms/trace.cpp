#include "platforms/trace.hpp"

#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

#include <segue/graph/file.hpp>

namespace segue::test {

void Trace::note(const Character& character) {
  state_.add(character.hash());
  for (const Event& e : character.events()) {
    events_.add(e.kind, e.status, e.leaving, e.graph, e.time.count(), e.state, e.from, e.transition,
                e.motion, e.name, e.text, e.value);
  }
  for (const Layer& layer : character.mix().layers) note(layer);
  for (const Travel& travel : {character.root_delta(), character.root_total()}) {
    root_.add(travel.translation.x, travel.translation.y, travel.translation.z, travel.yaw);
  }
}

void Trace::note(const Layer& layer) {
  const auto add = [&](const Play& p) { mix_.add(p.clip, p.curves, p.time, p.weight, p.loops); };
  mix_.add(layer.weight, layer.morph_weight);
  for (const Play& play : layer.plays) add(play);
  for (const Cut& cut : layer.cuts) {
    mix_.add(cut.offset_gain, cut.velocity_gain);
    for (const auto side : {cut.before, cut.after}) {
      for (const CutPlay& play : side) {
        add(play.play);
        mix_.add(play.time_rate, play.weight_rate);
      }
    }
  }
}

void Trace::note(const Plan& plan) {
  plans_.add(plan.status, plan.target, plan.eta, plan.exact, plan.reason.hold, plan.reason.state);
  for (const Hop& hop : plan.hops) plans_.add(hop.transition, hop.hold, hop.starts);
}

void Trace::print(const std::string& name, const Character& character) const {
  fmt::print(
      "{}: state {:016x} events {:016x} plans {:016x} mix {:016x} root {:016x} stored {:016x}\n",
      name, state_.value, events_.value, plans_.value, mix_.value, root_.value,
      hash_text(character.serialize()));
}

Character Shelf::restored(const std::string& name, const Character& character) const {
  const std::filesystem::path file = folder / (name + ".snapshot");
  if (stores) std::ofstream{file, std::ios::binary} << character.serialize();
  Character copy{character.graph()};
  const Result<void> result = read_file(file, max_text_bytes).and_then([&](const auto& bytes) {
    return copy.deserialize(bytes);
  });
  if (!result) throw std::runtime_error{to_string(result.error())};
  return copy;
}

}  // namespace segue::test
