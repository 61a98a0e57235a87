#pragma once

/// @file
/// Text messages such as `MOTION_ADD|model|wave|wave.vmd`, over `Character`'s motions.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <segue/segue.hpp>

namespace segue {

/// What a `MOTION_CONFIGURE` changes.
struct Configuration {
  enum class Scope : std::uint8_t { motion, joints, morphs };

  Scope scope = Scope::motion;
  std::optional<LayerMode> mode;
  std::optional<double> rate;
  std::vector<std::string> names;  ///< Of joints or morphs.
};

/// One message, read but not yet carried out.
struct MotionMessage {
  enum class Verb : std::uint8_t { add, change, reset, remove, accelerate, configure };

  Verb verb{};
  std::string model;  ///< The game's name for the character to send it to.
  std::string alias;
  std::string source;  ///< For `add` and `change`: a loaded clip, or else a file.
  Motion motion;       ///< For `add`; without its clip.
  Acceleration acceleration;
  Configuration configuration;
};

/// A problem's column counts bytes from the start of `text`.
[[nodiscard]] Result<MotionMessage> parse_motion_message(std::string_view text);

/// The event that answers a message, such as `MOTION_EVENT_ADD`.
[[nodiscard]] std::string_view answer_to(MotionMessage::Verb verb);

/// Carries out the messages for one character, and loads the files that they name.
class MotionPlayer {
 public:
  /// The registry and options are those that the character's graph was loaded with.
  explicit MotionPlayer(Registry registry = standard_registry(), LoadOptions options = {})
      : registry_{std::move(registry)}, options_{std::move(options)} {}

  /// A file is looked for in `folder`. The first message to name one, or to reposition a clip,
  /// replaces `actor` with one that has what it needs, and moves the character over to that.
  Result<void> send(const MotionMessage& message, Character& character, Actor& actor,
                    const std::filesystem::path& folder = {});

  /// With the files that messages have named, for a later hot reload that keeps their clips.
  [[nodiscard]] const LoadOptions& options() const { return options_; }

 private:
  Result<ClipId> prepare_clip(const std::string& source, bool root_motion,
                              const std::filesystem::path& folder, Character& character,
                              Actor& actor);

  Registry registry_;
  LoadOptions options_;
  std::map<std::filesystem::path, std::string> clip_of_file_;
};

}  // namespace segue
