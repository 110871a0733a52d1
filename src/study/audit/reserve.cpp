#include "study/audit/reserve.h"

#include "base/hash.h"

namespace saccade {

bool draws_reserve(const std::string& group, std::uint64_t seed, double share) {
  // The prefix keeps the lots apart from the order of random queries, which hashes the same names.
  return as_share(hash_of("reserve " + group, seed)) < share;
}

std::uint64_t reserve_seed(Store& store) {
  if (!store.groups.reserve_seed()) store.groups.set_reserve_seed(store.settings.get().method.seed);
  return store.groups.reserve_seed().value();
}

bool adjust_reserve(Store& store) {
  const Settings settings = store.settings.get();
  const bool untouched = !store.groups.any_touched();
  if (untouched) store.groups.set_reserve_seed(settings.method.seed);
  const bool may_grow =
      untouched && store.groups.names(kLeastGroupsToReserve).size() == kLeastGroupsToReserve;
  const std::uint64_t seed = reserve_seed(store);
  bool moved = false;
  for (const auto& [group, reserved] : store.groups.unaudited()) {
    const bool drawn = draws_reserve(group, seed, settings.audit_share) && (reserved || may_grow);
    if (drawn != reserved) store.groups.set_reserved(group, drawn);
    moved = moved || drawn != reserved;
  }
  return moved;
}

}  // namespace saccade
