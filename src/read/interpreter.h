// The meanings of a chart's phrases. Each is worked out once for each thing that it is said of, and
// only if a parse of the whole question needs it.
#pragma once

#include <cstddef>
#include <forward_list>
#include <functional>
#include <string_view>
#include <vector>

#include "read/meaning/build.h"
#include "read/parse/chart.h"

namespace dst::read {

using Candidates = std::vector<Candidate>;

const Grammar& english();

class Interpreter {
 public:
  Interpreter(const Chart& chart, Context& context)
      : chart_(chart), context_(context), known_(chart.size()) {}

  // Those of the whole question as one kind of phrase, cheapest first, no two the same.
  Candidates whole(std::string_view symbol,
                   const std::function<bool(const Candidate&)>& is_unfit = {});

  // Whether a bound cut the search short, so that the best meaning may be missing.
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

 private:
  struct Known {
    Subject subject;
    Candidates candidates;
  };

  Candidates fit_meanings(std::string_view symbol,
                          const std::function<bool(const Candidate&)>& is_unfit);
  const Candidates& meanings(const Node& node, const Subject& subject);
  void derive(const Derivation& derivation, const Subject& subject, Candidates& results);
  void evaluate(const Expression& expression, const Derivation& derivation, const Subject& subject,
                Candidates& results);
  void call(const Expression& expression, const Derivation& derivation, const Subject& subject,
            std::vector<Shared>& arguments, const Candidate& so_far, Candidates& results);
  void keep_best(Candidates& candidates);

  const Chart& chart_;
  Context& context_;
  std::vector<std::forward_list<Known>> known_;
  std::size_t calls_ = 0;
  std::size_t depth_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace dst::read
