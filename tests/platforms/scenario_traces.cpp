#include <stdexcept>

#include <fmt/core.h>

#include <segue/scenario/stage.hpp>

#include "platforms/traces.hpp"

namespace segue::test {
namespace {

using scenario::Stage;

class Tracer : public scenario::Observer {
 public:
  Tracer(std::string name, const Shelf& shelf) : name_{std::move(name)}, shelf_{shelf} {}

  void stepped(const Stage& stage) override { trace_.note(stage.character()); }
  void planned(const Stage& /*stage*/, const Plan& plan, bool /*requested*/) override {
    trace_.note(plan);
  }
  void finished(const Stage& stage) override {
    trace_.print(name_, stage.character());
    Character copy = shelf_.restored(name_, stage.character());
    for (int step = 0; step < 30; ++step) {
      copy.update(0.1).value();
      trace_.note(copy);
    }
    trace_.print(name_ + " restored", copy);
  }

 private:
  std::string name_;
  const Shelf& shelf_;
  Trace trace_;
};

}  // namespace

void trace_scenario(const std::filesystem::path& file, const Shelf& shelf) {
  const Result<scenario::Scenario> loaded = scenario::load_scenario(file);
  if (!loaded) throw std::runtime_error{to_string(loaded.error())};
  for (const double fps : {7, 60}) {
    const std::string folder = path_text(file.parent_path().filename());
    Tracer tracer{fmt::format("{}-{}-{}", folder, path_text(file.stem()), fps), shelf};
    const scenario::RunResult result = scenario::run(*loaded, {}, {fps, {&tracer}});
    if (!result.passed()) throw std::runtime_error{to_string(result.problems)};
  }
}

}  // namespace segue::test
