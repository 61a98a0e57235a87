#include "collada_document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <sstream>

#include "importing/refusal.hpp"

namespace segue::assimp {

using namespace importing;

namespace {

/// Stands before the ids that are made up for nodes without one.
constexpr std::string_view made_up = "segue:";

}  // namespace

ColladaDocument::ColladaDocument(std::string_view bytes, const std::string& file) {
  // Assimp misreads a list of numbers that starts with a space.
  constexpr unsigned options = pugi::parse_default | pugi::parse_trim_pcdata;
  const pugi::xml_parse_result parsed = xml_.load_buffer(bytes.data(), bytes.size(), options);
  if (!parsed) {
    const std::string_view before = bytes.substr(0, parsed.offset);
    const Position at{1 + static_cast<int>(std::ranges::count(before, '\n')),
                      static_cast<int>(before.size() - before.rfind('\n'))};
    throw Refusal{{file, at, "invalid-asset", parsed.description()}};
  }
  if (std::string_view{root().name()} != "COLLADA") refuse("this is not a Collada file");
  // Innermost first, since removing an element frees those inside it.
  pugi::xpath_node_set looks =
      xml_.select_nodes("//bind_material|//instance_camera|//instance_light");
  looks.sort(true);
  for (const pugi::xpath_node& found : looks) found.parent().remove_child(found.node());
  for (int count = 0; const pugi::xpath_node& found : xml_.select_nodes("//node[not(@id)]")) {
    found.node().append_attribute("id") = fmt::format("{}{}", made_up, count++).c_str();
  }
  for (const pugi::xpath_node& found : xml_.select_nodes("//*[@id]")) {
    // Some exporters give a node and its geometry the same id.
    const auto [entry, is_new] = by_id_.emplace(found.node().attribute("id").value(), found.node());
    if (!is_new && std::string_view{found.node().name()} == "node") entry->second = found.node();
  }
}

Element ColladaDocument::find(std::string_view reference) const {
  const auto found = by_id_.find(std::string{reference.substr(reference.starts_with('#') ? 1 : 0)});
  return found == by_id_.end() ? Element{} : found->second;
}

Element ColladaDocument::input(Element parent, const char* semantic) const {
  const Element input = parent.find_child_by_attribute("input", "semantic", semantic);
  return input.empty() ? input : find(input.attribute("source").value());
}

std::string ColladaDocument::still_scene() const {
  constexpr std::array<std::string_view, 6> needed{
      "asset",         "library_geometries",    "library_controllers",
      "library_nodes", "library_visual_scenes", "scene"};
  std::ostringstream text;
  text << "<COLLADA version=\""
       << (root().attribute("version").as_double() < 1.5 ? "1.4.1" : "1.5.0") << "\">";
  for (const Element library : root().children()) {
    if (std::ranges::find(needed, library.name()) == needed.end()) continue;
    library.print(text, "", pugi::format_raw);
  }
  text << "</COLLADA>";
  return std::move(text).str();
}

std::string name_of(Element element) {
  const std::string_view name = element.attribute("name").value();
  const std::string_view id = element.attribute("id").value();
  if (!name.empty()) return std::string{name};
  return id.starts_with(made_up) ? element.attribute("sid").value() : std::string{id};
}

std::vector<std::string_view> words_in(Element element) {
  const auto is_space = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  const std::string_view text = element.text().get();
  std::vector<std::string_view> words;
  for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), is_space)) != text.end();) {
    const auto end = std::find_if(at, text.end(), is_space);
    words.emplace_back(std::exchange(at, end), end);
  }
  return words;
}

std::vector<double> numbers_in(Element element) {
  std::vector<double> numbers;
  for (std::string_view word : words_in(element)) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double& number = numbers.emplace_back();
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size() || !std::isfinite(number)) {
      refuse("<{}> of \"{}\" holds \"{:.40}\", which is no number", element.name(),
             name_of(element.parent()), word);
    }
  }
  return numbers;
}

}  // namespace segue::assimp
