// libFuzzer's program for all targets.
//
//   fuzzer                           lists them
//   fuzzer --seeds=FOLDER            writes the seeds of each into FOLDER/NAME
//   fuzzer --target=NAME ARGUMENTS   fuzzes one, with libFuzzer's own arguments

#include <cstdint>
#include <fstream>
#include <optional>

#include <fmt/core.h>

#include "fuzz/mutator.hpp"
#include "fuzz/seeds.hpp"

namespace segue::fuzz {
namespace {

struct Chosen {
  Target target;
  Mutator mutator;
};

std::optional<Chosen>& chosen() {
  static std::optional<Chosen> one;
  return one;
}

void write_seeds(const std::filesystem::path& folder) {
  for (const Target& target : targets()) {
    std::filesystem::create_directories(folder / target.name);
    for (int count = 0; const std::string& seed : target.seeds()) {
      std::ofstream{folder / target.name / fmt::format("seed-{}", count++)} << seed;
    }
  }
}

void start(std::string_view option) {
  const std::string_view value = option.substr(option.find('=') + 1);
  if (option.starts_with("--seeds=")) {
    write_seeds(value);
    std::exit(0);
  }
  for (const Target& target : targets()) {
    if (option.empty()) fmt::print("{}\n", target.name);
    if (target.name != value) continue;
    const Seeds seeds = target.seeds();
    // What a target makes on first use is not to count against the time of one input.
    target.run(seeds.front());
    chosen().emplace(Chosen{target, Mutator{seeds}});
    return;
  }
  if (!option.empty()) fmt::print(stderr, "no target \"{}\"\n", value);
  std::exit(option.empty() ? 0 : 2);
}

}  // namespace
}  // namespace segue::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  segue::fuzz::start(*count > 1 ? (*arguments)[1] : "");
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  segue::fuzz::chosen()->target.run({data, size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
  const auto& [target, mutator] = *segue::fuzz::chosen();
  std::minstd_rand random{seed};
  if (target.form == segue::fuzz::Form::bytes || random() % 5 == 0) {
    return LLVMFuzzerMutate(data, size, room);
  }
  std::string text{data, size};
  mutator.mutate(text, random);
  return text.copy(data, room);
}
}
// NOLINTEND(readability-identifier-naming)
