#pragma once

#include <vector>

#include <segue/graph/raw_asset.hpp>

#include "collada_document.hpp"
#include "importing/key_curve.hpp"
#include "importing/name_list.hpp"

namespace segue::assimp {

/// The keys of one Collada channel.
struct Sampler {
  /// Its times are seconds from `start`. Adds to `unknown` the interpolations that it plays as
  /// linear.
  Sampler(const ColladaDocument& document, Element channel, double start,
          importing::NameList& unknown);

  /// The numbers that it animates.
  [[nodiscard]] std::size_t size() const { return matrices.empty() ? curves.size() : 16; }

  /// Writes `size` numbers.
  void write(double time, double* numbers) const;

  /// One for each number; none if there are no keys. Whole matrices turn rather than shrink from
  /// key to key, so for them the one curve gives a place in `matrices`.
  std::vector<importing::KeyCurve> curves;
  std::vector<Transform> matrices;
};

}  // namespace segue::assimp
