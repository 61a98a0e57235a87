#include <segue/scenario/json_text.hpp>

#include <cmath>

#include <fmt/core.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace segue {
namespace {

template <class Number>
std::string written(Number value) {
  return std::isfinite(value) ? fmt::format("{}", value == 0 ? 0 : value) : "null";
}

}  // namespace

JsonText::JsonText(double value) : text_{written(value)} {}

JsonText::JsonText(float value) : text_{written(value)} {}

JsonText::JsonText(std::string_view value) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer{buffer};
  writer.String(value.empty() ? "" : value.data(), static_cast<rapidjson::SizeType>(value.size()));
  text_.assign(buffer.GetString(), buffer.GetSize());
}

JsonText JsonText::object(std::initializer_list<Member> members) {
  JsonText object{nullptr};
  object.text_ = "{}";
  for (const auto& [key, value] : members) object.add(key, value);
  return object;
}

JsonText& JsonText::add(std::string_view key, const JsonText& value) {
  append(JsonText{key}.text_ + ':' + value.text_);
  return *this;
}

void JsonText::append(std::string_view item) {
  const char closing = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_ += item;
  text_ += closing;
}

}  // namespace segue
