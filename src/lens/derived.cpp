#include "lens/derived.h"

#include <map>
#include <unordered_map>
#include <utility>

namespace dst::lens {
namespace {

struct Kept;

// Never destroyed, since static objects hold lenses.
std::unordered_map<const Lens*, Kept*>& kept_by_address() {
  static auto* const all = new std::unordered_map<const Lens*, Kept*>;
  return *all;
}

// It holds the lens, so no other can come to have its address.
struct Kept : std::enable_shared_from_this<Kept> {
  explicit Kept(std::shared_ptr<const Lens> held) : lens(std::move(held)) {
    kept_by_address()[lens.get()] = this;
  }
  Kept(const Kept&) = delete;
  Kept& operator=(const Kept&) = delete;
  ~Kept() { kept_by_address().erase(lens.get()); }

  std::shared_ptr<const Lens> lens;
  std::map<std::size_t, std::shared_ptr<void>> slots;
};

}  // namespace

std::shared_ptr<const Lens> keeping_derived(std::shared_ptr<const Lens> lens) {
  const auto known = kept_by_address().find(lens.get());
  const std::shared_ptr<Kept> kept = known != kept_by_address().end()
                                         ? known->second->shared_from_this()
                                         : std::make_shared<Kept>(std::move(lens));
  return {kept, kept->lens.get()};
}

std::size_t detail::new_slot() {
  static std::size_t slots = 0;
  return slots++;
}

std::shared_ptr<void>* detail::slot_of(const Lens& lens, std::size_t slot) {
  const auto known = kept_by_address().find(&lens);
  return known == kept_by_address().end() ? nullptr : &known->second->slots[slot];
}

}  // namespace dst::lens
