// Who is in a crowd, and where.

#include <segue/pose/crowd.hpp>

#include "crowd_data.hpp"

namespace segue {
namespace {

auto unknown_character() {
  return failure("", "unknown-character", "the crowd has no such character");
}

/// For a character that asked for `bytes` when it was made: with some to spare for its first
/// blends, in an odd number of cache lines, so that neighbours do not fall in the same cache sets.
std::size_t room_bytes_for(std::size_t bytes) {
  constexpr std::size_t spare = 512;
  return ((bytes + spare) / cache_line | 1U) * cache_line;
}

void add_batch(CrowdData& crowd) {
  const std::size_t first = crowd.batches.size() * pose_group_size;
  crowd.batches.push_back(std::make_unique<Batch>());
  for (std::size_t seat = 0; seat < pose_group_size; ++seat) crowd.free_places.push(first + seat);
}

/// A room keeps its bytes for all who come after.
std::span<std::byte> bytes_for(const Room& room, CrowdData& crowd) {
  if (!room.own().empty() || crowd.room_bytes == 0) return room.own();
  void* bytes = crowd.storage.allocate(crowd.room_bytes, cache_line);
  return {static_cast<std::byte*>(bytes), crowd.room_bytes};
}

}  // namespace

void CrowdData::vacate(std::size_t place) {
  const auto [batch, seat] = locate(place);
  // What its slots own may call the crowd as it is destroyed, so the place is freed only after.
  batch.characters[seat].reset();
  free_places.push(place);
}

void Crowd::Release::operator()(CrowdData* data) const { delete data; }

Crowd::Crowd(Graph graph, Rig rig, ParallelFor parallel_for)
    : data_{new CrowdData{std::move(graph), std::move(rig), std::move(parallel_for)}} {}

Result<CrowdId> Crowd::add(std::uint64_t seed, void* game) {
  CrowdData& crowd = *data_;
  if (crowd.runs_controllers) return called_from_controller();
  if (crowd.free_places.empty()) add_batch(crowd);
  const std::size_t place = crowd.free_places.top();
  const auto [batch, seat] = crowd.locate(place);
  Room& room = batch.rooms[seat];
  room.clear(bytes_for(room, crowd));
  const RunningControllers running{crowd};
  batch.characters[seat].emplace(crowd.graph, seed, game, &room);
  if (crowd.room_bytes == 0) crowd.room_bytes = room_bytes_for(room.asked());

  crowd.free_places.pop();
  ++crowd.size;
  crowd.places = std::max(crowd.places, place + 1);
  batch.taken[seat] = batch.stale[seat] = true;
  batch.details[seat] = {};
  batch.serials[seat] = ++crowd.serial;
  return CrowdId{place, crowd.serial};
}

Result<void> Crowd::remove(CrowdId id) {
  CrowdData& crowd = *data_;
  if (crowd.runs_controllers) return called_from_controller();
  if (find(id) == nullptr) return unknown_character();
  const auto [batch, seat] = crowd.locate(id.place);
  batch.taken[seat] = batch.posed[seat] = batch.eventful[seat] = false;
  batch.serials[seat] = 0;
  --crowd.size;
  while (crowd.places > 0 && at(crowd.places - 1).serial == 0) --crowd.places;
  if (id.place != crowd.delivering) crowd.vacate(id.place);
  return {};
}

Result<void> Crowd::set_detail(CrowdId id, CrowdDetail detail) {
  if (data_->runs_controllers) return called_from_controller();
  if (find(id) == nullptr) return unknown_character();
  const auto [batch, seat] = data_->locate(id.place);
  const CrowdDetail before = std::exchange(batch.details[seat], detail);
  if (before.every == 0 || before.joints < detail.joints) batch.stale[seat] = true;
  return {};
}

Result<void> Crowd::reload(const Graph& graph, Rig rig) {
  CrowdData& crowd = *data_;
  if (crowd.runs_controllers) return called_from_controller();
  const RunningControllers running{crowd};
  for (std::size_t place = 0; place < crowd.places; ++place) {
    Character* character = find(at(place));
    if (character == nullptr) continue;
    if (Result<void> reloaded = character->reload(graph); !reloaded) return reloaded;
  }
  for (const auto& batch : crowd.batches) batch->stale.set();
  crowd.graph = graph;
  crowd.rig = std::move(rig);
  crowd.room_bytes = 0;
  return {};
}

Character* Crowd::find(CrowdId id) const {
  if (id.serial == 0 || at(id.place) != id) return nullptr;
  const auto [batch, seat] = data_->locate(id.place);
  return &batch.character(seat);
}

CrowdId Crowd::at(std::size_t place) const {
  if (place >= data_->places) return {};
  const auto [batch, seat] = data_->locate(place);
  return batch.serials[seat] == 0 ? CrowdId{} : CrowdId{place, batch.serials[seat]};
}

bool Crowd::was_posed(CrowdId id) const {
  if (find(id) == nullptr) return false;
  const auto [batch, seat] = data_->locate(id.place);
  return batch.posed[seat];
}

std::size_t Crowd::size() const { return data_->size; }
std::size_t Crowd::places() const { return data_->places; }

std::size_t Crowd::bytes() const {
  std::size_t sum = data_->batches.size() * sizeof(Batch);
  for (const auto& batch : data_->batches) {
    for (const Room& room : batch->rooms) sum += room.own().size() + room.on_heap();
  }
  return sum;
}

}  // namespace segue
