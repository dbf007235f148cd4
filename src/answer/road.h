// The one path that SQL takes, whichever source made it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "answer/response.h"
#include "answer/served.h"
#include "answer/services.h"
#include "answer/stopwatch.h"
#include "guard/values/probe.h"
#include "guard/values/values.h"

namespace dst::answer {

// One for each ask: the queries that go down it share the ask's budget of value reads.
class Road {
 public:
  // `decision` must hold a lens.
  Road(const Request& request, const route::Decision& decision, const Services& services,
       calendar::Date today, Stopwatch& stopwatch);

  // Write, inspect, guard, gate, check values, run, investigate. Returns what stopped the query.
  std::optional<NonAnswer> serve(Candidate candidate);

  // How far the last query got. It is complete where nothing stopped it.
  [[nodiscard]] Served& served() { return served_; }
  [[nodiscard]] std::size_t probes() const { return probe_.reads(); }

 private:
  std::optional<NonAnswer> travel(Candidate candidate);
  guard::ValueVerdict attempt();
  sql::Spellings known_spellings(Findings& findings);
  std::optional<NonAnswer> write(sql::Spellings spellings);
  std::optional<NonAnswer> prepare();
  std::optional<NonAnswer> check_sql();
  std::optional<NonAnswer> pass_gates();
  std::optional<NonAnswer> pass_gates_of_agreeing_lenses();
  std::optional<NonAnswer> check_premises();
  std::optional<NonAnswer> run_with_spellings();
  bool drop_empty_buckets();
  std::optional<NonAnswer> run();
  void take(guard::Repair repair);
  [[nodiscard]] guard::Subject subject() const;
  [[nodiscard]] std::string asked_with(const query::Substitutions& values) const;

  const Request& request_;
  const route::Decision& decision_;
  LensPointer pinned_;  // The decision's lens, with its clock at the request's `as_of`.
  const lens::Lens& lens_;
  const Services& services_;
  calendar::Date today_;
  Stopwatch& stopwatch_;
  guard::ValueProbe probe_;
  Served served_;
  sql::StaleRows stale_;
  sql::JoinSteps repeated_;
  std::optional<std::string> witnessed_sql_;  // Runs in place of the query's; see witness.h.
  std::optional<calendar::Period> witnessed_;
  Findings verdicts_;  // Those on one version of the SQL, which a repair makes void.
};

}  // namespace dst::answer
