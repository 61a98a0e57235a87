// Finds the command that a line names.

#include "commands/commands.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <segue/graph/suggestion.hpp>

namespace segue::scenario {
namespace {

template <class Visit>
void for_each_command(const Harness& harness, Visit visit) {
  for (const Command& command : harness.commands) visit(command.name, command.read);
  for (const auto& list : {input_commands(), motion_commands(), time_commands(), expect_commands(),
                           print_commands()}) {
    for (const StandardCommand& command : list) visit(command.name, command.read);
  }
}

/// The words with which commands go on after `prefix`.
std::set<std::string_view> words_after(std::string_view prefix, const Harness& harness) {
  std::set<std::string_view> words;
  for_each_command(harness, [&](std::string_view name, const auto& /*read*/) {
    if (!name.starts_with(prefix)) return;
    name.remove_prefix(prefix.size());
    words.insert(name.substr(0, name.find(' ')));
  });
  return words;
}

void refuse(Words& words, const Harness& harness) {
  const std::string first = words.word("a command");
  if (first == "graph" || first == "seed") {
    return words.fail("syntax", fmt::format(R"("{}" comes once, before other commands)", first));
  }
  const std::set<std::string_view> seconds = words_after(first + ' ', harness);
  if (seconds.empty()) {
    std::set<std::string_view> firsts = words_after("", harness);
    firsts.insert({"graph", "seed"});
    return words.fail("unknown-command",
                      fmt::format(R"(no command "{}"{})", first, suggest(first, firsts)));
  }
  const std::string choices = fmt::format("one of {}", fmt::join(seconds, ", "));
  const std::string second = words.word(choices);
  const std::string suggestion = suggest(second, seconds);
  words.fail("unknown-command",
             fmt::format(R"(no command "{} {}"{})", first, second,
                         suggestion.empty() ? "; expected " + choices : suggestion));
}

bool is_message(Words words) {
  const std::string first = words.word("a command");
  return first.starts_with("MOTION_") || first.find('|') != std::string::npos;
}

}  // namespace

Action read_command(Words& words, const Harness& harness) {
  std::string_view longest;
  std::function<Action(Words&)> read;
  for_each_command(harness, [&](std::string_view name, const auto& reader) {
    if (name.size() <= longest.size() || !Words{words}.take(name)) return;
    longest = name;
    read = reader;
  });
  if (read) {
    words.take(longest);
  } else if (is_message(words)) {
    read = read_message;
  } else {
    refuse(words, harness);
    return {};
  }
  Action action = read(words);
  words.finish();
  return action;
}

std::string suggest_event(const Stage& stage, std::string_view name) {
  std::set<std::string_view> known;
  for (const auto& [fired, count] : stage.history().events) known.insert(fired);
  for (const Clip& clip : stage.graph().clips()) {
    for (const ClipEvent& event : clip.events) known.insert(event.name);
  }
  return known.contains(name) ? "" : suggest(name, known);
}

}  // namespace segue::scenario
