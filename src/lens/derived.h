// Indexes that follow from a lens alone, kept for as long as it cannot change.
#pragma once

#include <cstddef>
#include <memory>

#include "lens/lens.h"

namespace dst::lens {

// The same lens. While the result lives, what is derived from it is kept.
std::shared_ptr<const Lens> keeping_derived(std::shared_ptr<const Lens> lens);

namespace detail {
std::size_t new_slot();
std::shared_ptr<void>* slot_of(const Lens& lens, std::size_t slot);
}  // namespace detail

// `Index(lens)`. It is made anew for a lens that is still being loaded.
template <class Index>
std::shared_ptr<Index> derived(const Lens& lens) {
  static const std::size_t slot = detail::new_slot();
  std::shared_ptr<void>* kept = detail::slot_of(lens, slot);
  if (kept == nullptr) return std::make_shared<Index>(lens);
  if (!*kept) *kept = std::make_shared<Index>(lens);
  return std::static_pointer_cast<Index>(*kept);
}

}  // namespace dst::lens
