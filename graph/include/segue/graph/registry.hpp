#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <segue/graph/controller.hpp>
#include <segue/graph/importer.hpp>

namespace segue {

/// A controller with its C++ type taken away. A member that it lacks is null.
struct ControllerType {
  template <class Result, class Argument, class... More>
  using Member = Result (*)(const void* definition, Argument&, void* state, More...);

  std::string name;
  std::string help;
  Shape shape;
  bool draws = true;  ///< It may call `draw`.
  std::size_t state_size = 0;
  std::shared_ptr<void> (*make)() = nullptr;
  void (*make_state)(void* state) = nullptr;
  void (*prepare)(void* definition, Setup&) = nullptr;
  Member<void, Query> choose = nullptr;
  Member<Timing, Query> timing = nullptr;
  Member<void, Mixer> mix = nullptr;
  Member<void, Context> enter = nullptr;
  Member<void, Context, double, float> update = nullptr;
  Member<void, Context> wake = nullptr;
  Member<void, Context> leave = nullptr;
  Member<void, Context> exit = nullptr;
  Member<bool, const std::span<const double>> accepts = nullptr;

  template <class T>
  [[nodiscard]] static ControllerType of(std::string name, std::string help) {
    ControllerType type{std::move(name), std::move(help), shape_of<T>()};
    type.make = []() -> std::shared_ptr<void> { return std::make_shared<T>(); };
    if constexpr (requires { typename T::State; }) {
      using Data = typename T::State;
      static_assert(std::is_trivially_copyable_v<Data> && alignof(Data) <= alignof(double),
                    "a controller's State is plain data, aligned to at most 8 bytes");
      type.state_size = sizeof(Data);
      type.make_state = [](void* state) { new (state) Data{}; };
    }
    if constexpr (requires { T::draws; }) type.draws = T::draws;
    if constexpr (requires { &T::prepare; }) {
      type.prepare = [](void* self, Setup& setup) { static_cast<T*>(self)->prepare(setup); };
    }
    if constexpr (requires { &T::choose; }) type.choose = call<T, &T::choose>;
    if constexpr (requires { &T::timing; }) type.timing = call<T, &T::timing>;
    if constexpr (requires { &T::mix; }) type.mix = call<T, &T::mix>;
    if constexpr (requires { &T::enter; }) type.enter = call<T, &T::enter>;
    if constexpr (requires { &T::update; }) type.update = call<T, &T::update>;
    if constexpr (requires { &T::wake; }) type.wake = call<T, &T::wake>;
    if constexpr (requires { &T::leave; }) type.leave = call<T, &T::leave>;
    if constexpr (requires { &T::exit; }) type.exit = call<T, &T::exit>;
    if constexpr (requires { &T::accepts; }) type.accepts = call<T, &T::accepts>;
    return type;
  }

 private:
  template <class T, auto member, class Result, class Argument, class... More>
  static Result call(const void* definition, Argument& argument, [[maybe_unused]] void* state,
                     More... more) {
    const T& self = *static_cast<const T*>(definition);
    if constexpr (requires { typename T::State; }) {
      return (self.*member)(argument, *static_cast<typename T::State*>(state), more...);
    } else {
      return (self.*member)(argument, more...);
    }
  }
};

/// The controllers and asset formats that a graph may use. A graph keeps what it needs of it.
struct Registry {
  /// The shared libraries that some of these came from. First, so that they are released last.
  std::vector<std::shared_ptr<void>> libraries;
  std::vector<ControllerType> controllers;
  std::vector<Importer> importers;
  /// The names that were added twice. Nothing loads with such a registry.
  std::vector<std::string> repeated;

  /// Adds the controller `T`, as the `type` that graph files call `name`. See controller.hpp.
  template <class T>
  void add(std::string name, std::string help = {}) {
    add_to(controllers, ControllerType::of<T>(std::move(name), std::move(help)));
  }

  /// A file goes to the first importer that takes it.
  void add(Importer importer) { add_to(importers, std::move(importer)); }

 private:
  template <class Entry>
  void add_to(std::vector<Entry>& entries, Entry entry) {
    if (std::ranges::find(entries, entry.name, &Entry::name) != entries.end()) {
      repeated.push_back(entry.name);
    } else {
      entries.push_back(std::move(entry));
    }
  }
};

}  // namespace segue
