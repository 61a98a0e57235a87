#include <segue/controllers/built_in.hpp>

namespace segue {
namespace {

struct Option {
  double chance = 1;
  Child play;

  static void describe(Fields<Option>& f) {
    f.optional("chance", &Option::chance, "Its weight in the draw").within(0, 1e12);
    f.required("play", &Option::play, "What it plays");
  }
};

struct Random {
  std::vector<Option> options;
  double total = 0;

  static void describe(Fields<Random>& f) {
    f.required("options", &Random::options, "One is drawn on each entry, and the others sleep");
  }

  void prepare(Setup& setup) {
    setup.children_take_turns(false);
    std::erase_if(options, [](const Option& option) { return option.chance == 0; });
    for (const Option& option : options) total += option.chance;
    if (options.empty()) {
      setup.error("options", "out-of-range", "some option needs a chance above 0");
    }
  }

  void choose(Query& query) const {
    if (!query.entering()) return;
    double left = options.size() > 1 ? query.draw() * total : 0;
    auto option = options.begin();
    while ((left -= option->chance) >= 0 && option + 1 != options.end()) ++option;
    query.play(option->play);
  }
};

}  // namespace

void add_random_controller(Registry& registry) {
  registry.add<Random>("random", "Draws one of its options on each entry");
}

}  // namespace segue
