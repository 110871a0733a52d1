#include "base/compact_rows.h"

#include <mutex>

namespace saccade {

struct CompactRows::Held {
  Rows whole;
  std::optional<SparseRows> sparse;
  std::once_flag written_out;
};

CompactRows::CompactRows(Rows rows) : held_(std::make_shared<Held>()) { held_->whole = std::move(rows); }

CompactRows::CompactRows(SparseRows rows) : held_(std::make_shared<Held>()) {
  held_->sparse = std::move(rows);
}

const SparseRows* CompactRows::sparse() const {
  const std::optional<SparseRows>& rows = held_->sparse;
  return rows ? &*rows : nullptr;
}

std::size_t CompactRows::width() const {
  return sparse() != nullptr ? sparse()->width() : held_->whole.width();
}

std::size_t CompactRows::size() const { return sparse() != nullptr ? sparse()->size() : held_->whole.size(); }

const Rows& CompactRows::whole() const {
  if (sparse() == nullptr) return held_->whole;
  std::call_once(held_->written_out, [&] {
    held_->whole = Rows(width(), size());
    for (std::size_t i = 0; i < size(); ++i) sparse()->copy_row(i, held_->whole[i]);
  });
  return held_->whole;
}

std::span<const float> CompactRows::row(std::size_t place, std::vector<float>& room) const {
  if (sparse() == nullptr) return whole()[place];
  room.resize(width());
  sparse()->copy_row(place, room);
  return room;
}

CompactRows CompactRows::at(std::span<const std::uint32_t> places) const {
  if (sparse() != nullptr) return sparse()->at(places);
  return whole().at(places);
}

float CompactRows::squared_distance_between(std::size_t one, std::size_t other) const {
  std::vector<float> first, second;
  return squared_distance(row(one, first), row(other, second));
}

}  // namespace saccade
