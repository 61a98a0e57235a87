#pragma once

#include <algorithm>
#include <string>
#include <tuple>

#include <segue/graph/file.hpp>

#include "definition.hpp"

namespace segue {

/// Collects what is wrong with a load's files.
class Problems {
 public:
  explicit Problems(const Definition& definition) : definition_{definition} {}

  void error(const Source& source, std::string code, std::string message) {
    add({path_text(definition_.files[source.file]), source.at, std::move(code),
         std::move(message)});
  }

  /// Gives a failed look-up its place.
  void error(const Source& source, const Diagnostics& failure) {
    error(source, failure.front().code, failure.front().message);
  }

  /// An input is past a limit, so there is no going on.
  void limit(const Source& source, std::string message) {
    if (!stopped_) error(source, "limit", std::move(message));
    stopped_ = true;
  }

  void add(Diagnostic diagnostic) {
    if (list_.size() == most) {
      list_.push_back({"", {}, "limit", "there are too many problems to list"});
      stopped_ = true;
    }
    if (list_.size() < most) list_.push_back(std::move(diagnostic));
  }

  [[nodiscard]] std::size_t count() const { return list_.size(); }
  [[nodiscard]] bool stopped() const { return stopped_; }
  /// Looking for near misses is slow, and no help in a flood.
  [[nodiscard]] bool suggests() const { return list_.size() < 100; }

  /// In file order. A file that is used twice has its problems listed once.
  [[nodiscard]] Diagnostics take() {
    const auto key = [](const Diagnostic& d) {
      return std::tuple{d.file.empty(), std::string_view{d.file}, d.at.line, d.at.column};
    };
    std::ranges::stable_sort(list_, [&](const auto& a, const auto& b) { return key(a) < key(b); });
    const auto same = [&](const auto& a, const auto& b) {
      return key(a) == key(b) && a.message == b.message;
    };
    list_.erase(std::unique(list_.begin(), list_.end(), same), list_.end());
    return std::move(list_);
  }

 private:
  static constexpr std::size_t most = 10'000;

  const Definition& definition_;
  Diagnostics list_;
  bool stopped_ = false;
};

}  // namespace segue
