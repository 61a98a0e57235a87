#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <utility>

#include "fields.hpp"
#include "model.hpp"

namespace segue::mmd {
namespace {

constexpr std::size_t name_size = 20;
constexpr std::uint8_t follows_rotation = 5;
constexpr std::uint8_t shares_rotation = 9;

class PmdReader {
 public:
  explicit PmdReader(std::string_view bytes) : reader_{bytes} {}

  Model read() && {
    reader_.take(7);  // The signature and the version.
    model_.name = read_name();
    reader_.take(256);
    reader_.enter("mesh");
    for (const std::size_t item_size : {38, 2, 70}) reader_.skip_list(item_size);

    const std::vector<Inheritance> inheritances = read_bones();
    read_ik_chains();
    add_inheritances(inheritances);
    skip_to_bodies(read_morphs());
    if (reader_.left() > 0) read_bodies();
    return std::move(model_);
  }

 private:
  std::string read_name() { return decode_(reader_.padded_text(name_size)); }

  int read_bone_index() {
    const auto index = reader_.read<std::uint16_t>();
    return index == 0xFFFF ? -1 : index;
  }

  std::vector<Inheritance> read_bones() {
    reader_.enter("bones");
    std::vector<Inheritance> inheritances;
    model_.bones.resize(reader_.count<std::uint16_t>(39));
    for (int index = 0; Bone & bone : model_.bones) {
      bone.name = read_name();
      bone.parent = read_bone_index();
      const int tail = read_bone_index();
      const auto kind = reader_.read<std::uint8_t>();
      const auto argument = reader_.read<std::int16_t>();
      bone.position = read_position(reader_);
      if (kind == follows_rotation && argument >= 0) inheritances.push_back({index, argument});
      if (kind == shares_rotation && tail >= 0) {
        inheritances.push_back({index, tail, argument / 100.0});
      }
      ++index;
    }
    return inheritances;
  }

  /// PMD has no limits of its own: MMD knows a knee by its name.
  [[nodiscard]] std::optional<AngleLimits> limits_of(int bone) const {
    const bool knee = bone >= 0 && std::cmp_less(bone, model_.bones.size()) &&
                      model_.bones[bone].name.find("ひざ") != std::string::npos;
    if (!knee) return std::nullopt;
    return AngleLimits{{glm::radians(0.5), 0, 0}, {glm::radians(180.0), 0, 0}};
  }

  void read_ik_chains() {
    reader_.enter("IK chains");
    for (std::size_t left = reader_.count<std::uint16_t>(11); left > 0; --left) {
      IkChain chain{.goal = read_bone_index(), .effector = read_bone_index()};
      chain.links.resize(reader_.read<std::uint8_t>());
      chain.iterations = reader_.read<std::uint16_t>();
      chain.most_turn = 4.0 * reader_.finite();
      for (IkLink& link : chain.links) {
        link.bone = read_bone_index();
        link.limits = limits_of(link.bone);
      }
      model_.constraints.emplace_back(std::move(chain));
    }
  }

  /// PMD has no deform layers. A bone inherits after IK if IK turns its source, else before.
  void add_inheritances(const std::vector<Inheritance>& inheritances) {
    std::unordered_set<int> after_ik;
    for (const Constraint& chain : model_.constraints) {
      for (const IkLink& link : std::get<IkChain>(chain).links) after_ik.insert(link.bone);
    }
    std::vector<Constraint> early;
    for (const Inheritance& inheritance : inheritances) {
      const bool late = after_ik.contains(inheritance.source);
      if (late) after_ik.insert(inheritance.bone);
      (late ? model_.constraints : early).emplace_back(inheritance);
    }
    model_.constraints.insert(model_.constraints.begin(), early.begin(), early.end());
  }

  /// Gives the number of morphs in the file, whose first is no morph but the others' vertices.
  std::size_t read_morphs() {
    reader_.enter("morphs");
    const std::size_t count = reader_.count<std::uint16_t>(25);
    for (std::size_t i = 0; i < count; ++i) {
      std::string name = read_name();
      const std::size_t vertices = reader_.count(16);
      const bool is_base = reader_.read<std::uint8_t>() == 0;
      reader_.take(16 * vertices);
      if (!is_base) model_.morphs.push_back({std::move(name)});
    }
    return count;
  }

  /// Older files end before the English names, the toon textures or the bodies.
  void skip_to_bodies(std::size_t morphs) {
    reader_.enter("display lists");
    reader_.skip_list<std::uint8_t>(2);
    const std::size_t groups = reader_.skip_list<std::uint8_t>(50);
    reader_.skip_list(3);
    reader_.enter("English names");
    if (reader_.left() > 0 && reader_.read<std::uint8_t>() != 0) {
      const std::size_t names = model_.bones.size() + std::max<std::size_t>(morphs, 1);
      reader_.take(256 + name_size * names + 50 * groups);
    }
    reader_.enter("toon textures");
    if (reader_.left() > 0) reader_.take(1000);
  }

  void read_bodies() {
    reader_.enter("rigid bodies");
    for (std::size_t left = reader_.count(83); left > 0; --left) {
      reader_.take(name_size);
      const int bone = read_bone_index();
      reader_.take(60);
      if (reader_.read<std::uint8_t>() != 0) model_.simulated.push_back(bone);
    }
    reader_.enter("physics joints");
    if (reader_.left() > 0) reader_.skip_list(124);
  }

  ByteReader reader_;
  Converter decode_{"CP932", "UTF-8"};
  Model model_;
};

}  // namespace

Model read_pmd(std::string_view bytes) { return PmdReader{bytes}.read(); }

}  // namespace segue::mmd
