#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <glm/vec3.hpp>

#include "record.hpp"

namespace segue::fbx {

/// A record's named properties, and behind them the file's defaults for its kind.
class Properties {
 public:
  Properties() = default;
  explicit Properties(const Record& owner, const Properties* defaults = nullptr);

  [[nodiscard]] double number(std::string_view name, double absent) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t absent) const;
  [[nodiscard]] glm::dvec3 vector(std::string_view name, double absent) const;

 private:
  [[nodiscard]] const Record* find(std::string_view name) const;

  std::unordered_map<std::string_view, const Record*> by_name_;
  const Properties* defaults_ = nullptr;
};

struct Object;

struct Link {
  const Object* object = nullptr;
  std::string_view property;  ///< Of the parent, if the child drives one.
};

struct Object {
  const Record* record = nullptr;
  std::string name;
  std::string_view kind;     ///< Such as `Deformer`.
  std::string_view subkind;  ///< Such as `Skin`.
  const Properties* defaults = nullptr;
  /// What a look at it costs, but for its arrays. A file can link to it any number of times.
  std::uint64_t steps = 0;
  std::vector<Link> children;
  std::vector<Link> parents;

  [[nodiscard]] Properties properties() const { return Properties{*record, defaults}; }
};

/// A file's objects, linked to each other.
class Document {
 public:
  Document(std::string_view bytes, importing::Budget& budget);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const Record& file() const { return file_; }
  [[nodiscard]] const std::deque<Object>& objects() const { return objects_; }
  [[nodiscard]] std::int64_t version() const { return version_; }
  [[nodiscard]] double ticks_a_second() const { return ticks_a_second_; }
  [[nodiscard]] importing::Budget& budget() const { return budget_; }

  /// Those of `links` that lead to an object of that kind or subkind. It pays for a look at each.
  [[nodiscard]] std::vector<Link> select(const std::vector<Link>& links,
                                         std::string_view kind) const;

 private:
  void read_header();
  void read_objects(bool binary);

  importing::Budget& budget_;
  Record file_;
  std::int64_t version_ = 0;
  double ticks_a_second_ = 0;
  std::unordered_map<std::string_view, Properties> defaults_;
  std::deque<Object> objects_;
};

}  // namespace segue::fbx
