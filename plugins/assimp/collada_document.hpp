#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <pugixml.hpp>

namespace segue::assimp {

using Element = pugi::xml_node;

/// A Collada file's XML, in which every node has an id, and no material, camera or light.
class ColladaDocument {
 public:
  ColladaDocument(std::string_view bytes, const std::string& file);

  [[nodiscard]] Element root() const { return xml_.document_element(); }

  /// The element that an id or `#id` names, or an empty one.
  [[nodiscard]] Element find(std::string_view reference) const;

  /// The source that `parent`'s input of that semantic names, or an empty element.
  [[nodiscard]] Element input(Element parent, const char* semantic) const;

  /// The file with only its nodes, meshes and skins.
  [[nodiscard]] std::string still_scene() const;

 private:
  pugi::xml_document xml_;
  std::unordered_map<std::string, Element> by_id_;
};

/// The element's name, or else its id.
[[nodiscard]] std::string name_of(Element element);

[[nodiscard]] std::vector<std::string_view> words_in(Element element);
[[nodiscard]] std::vector<double> numbers_in(Element element);

}  // namespace segue::assimp
