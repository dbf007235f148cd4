// The rows of a time spine, and the times that an offset leads back to.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sql/figures/passes.h"

namespace dst::sql {

// One measure's view of the spine.
class SpineSteps {
 public:
  // `keys` are the Query's, and may go on with more grains of the measure's time.
  SpineSteps(Context& context, const Measure& measure, std::vector<Key> keys, const OnSpine& spine);

  // The grain of the measure's own rows. Unless its time has one, a day, or less where the keys or
  // the moves need that.
  [[nodiscard]] Grain base() const { return base_; }
  [[nodiscard]] lens::MemberRef clock() const { return clock_; }
  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
  [[nodiscard]] Grain grain_of(std::size_t key) const;

  // The key at the base grain. It is added if there is none.
  std::size_t base_key();

  // The distinct values of these keys among the spine's rows that pass the tests.
  Result buckets(const std::vector<std::size_t>& keys, const std::vector<Test>& tests);

  // The same with one more column: the base bucket that each reads, after the offset if any.
  Result points(const std::vector<std::size_t>& keys, const std::vector<Test>& tests,
                const lens::Metric* offset);

 private:
  Result rows(const std::vector<std::size_t>& keys, std::vector<Test> tests, Grain needed);
  void go_back_by_table(Result& points, lens::Stride stride, bool by_whole_periods);

  Context& context_;
  lens::MemberRef clock_;
  Grain base_;
  std::vector<Key> keys_;
  bool ends_today_;
};

// The time that an offset by a ruled length, or to a grain's start, leads back to.
Operand offset_time(const lens::Lens& lens, const Operand& time, const lens::Metric& offset);

}  // namespace dst::sql
