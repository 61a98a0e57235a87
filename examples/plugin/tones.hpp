#pragma once

#include <sstream>

#include <segue/graph/importer.hpp>

namespace lamp {

/// Reads sounds that the game plays itself. Each line has a name and a length in seconds.
inline segue::Result<segue::RawAsset> read_tones(const segue::ImportRequest& request) {
  segue::RawAsset asset;
  std::istringstream lines{std::string{request.bytes}};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::istringstream words{line};
    words.imbue(std::locale::classic());
    segue::RawClip clip;
    if (!(words >> clip.name)) continue;
    if (!(words >> clip.duration)) {
      return segue::failure(request.path.string(), "syntax", "expected a name and seconds",
                            {number, 1});
    }
    asset.clips.push_back(std::move(clip));
  }
  return asset;
}

}  // namespace lamp
