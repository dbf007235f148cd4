// Shares a Plan's aggregates out among blocks, and combines the blocks after they have aggregated.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "plan/block.h"

namespace dst::plan {

// The rows that every aggregate is taken over once: a period to compare, say, or a share's whole.
struct Slice {
  enum class Kind {
    groups,
    total,    // Over all the groups.
    earlier,  // The same group one Derived::lag before.
  };

  Kind kind = Kind::groups;
  std::vector<Filter> filters;  // Beside the Plan's.
  std::string suffix;           // For its columns' names.
};

struct Source {
  Slice::Kind kind = Slice::Kind::groups;
  Block block;
};

class Sources {
 public:
  Sources(Context& context, const Plan& plan, const std::vector<Aggregate>& aggregates,
          const std::vector<Slice>& slices);

  [[nodiscard]] const std::vector<Source>& all() const { return sources_; }
  [[nodiscard]] std::size_t slice_count() const { return places_.size(); }

  // One row a group, with only the group columns. No group of any block is lost.
  Result combine();

  // After combine(): the SQL of each aggregate in that slice.
  [[nodiscard]] std::vector<std::string> figures(std::size_t slice) const;

  // After combine(): conditions, any of which makes a line stale.
  [[nodiscard]] const std::vector<std::string>& stale_marks() const { return stale_marks_; }

 private:
  struct Place {
    std::size_t source = 0;
    std::size_t figure = 0;
  };

  Place place(const Aggregate& aggregate, const Slice& slice);
  Result write(const Block& block);
  void attach(Result& combined, Result part, const std::string& name, Slice::Kind kind,
              std::vector<std::string>& figures);
  void attach_stale_groups(Result& combined, const Source& source);
  [[nodiscard]] std::string match(const Result& combined, const Result& part,
                                  Slice::Kind kind) const;

  Context& context_;
  const Plan& plan_;
  std::vector<Source> sources_;
  std::vector<std::vector<Place>> places_;         // By slice, then aggregate.
  std::vector<std::vector<std::string>> figures_;  // By source, then figure.
  std::vector<std::string> queries_;               // Those in the combined FROM clause.
  std::vector<std::string> stale_marks_;
};

}  // namespace dst::plan
