// The gate's decisions. Each is a pure function of a reported state, and fails closed.
#pragma once

#include <optional>
#include <string>

#include "calendar/instant.h"
#include "gate/state.h"

namespace dst::gate {

struct Verdict {
  bool ok = false;
  std::string reason;  // A clause, with no capital or full stop.
};

// dst_can_inform: whether the data is reliable, loaded and no older than `limit`.
Verdict can_inform(const State& state, calendar::Instant now, calendar::Hours limit);

// Its last check alone.
Verdict judge_age(std::optional<calendar::Instant> data_time, calendar::Instant now,
                  calendar::Hours limit);

// dst_line_visible
bool line_visible(const State& item, bool run_ok, bool partial, const std::string& flag);

// That of the last refresh that brought data, else of the scan.
std::optional<calendar::Instant> data_time(const State& state);

// None where the scan itself failed.
std::optional<calendar::Instant> good_data_time(const State& state);

bool is_partial(const State& state);
bool has_failed_refresh(const State& state);

// These take the dotted paths of numbers in the state.
Verdict judge_coverage(const State& state, const std::string& resolved, const std::string& total,
                       double least);
Verdict judge_agreement(const State& state, const std::string& left, const std::string& right,
                        double tolerance);
Verdict judge_confidence(const State& state, const std::string& score, double least);

}  // namespace dst::gate
