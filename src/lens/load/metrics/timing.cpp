#include "lens/load/metrics/timing.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/parse.h"
#include "base/strings.h"
#include "lens/grains.h"
#include "lens/limits.h"
#include "lens/links/paths.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

using calendar::Grain;

class TimingBinder {
 public:
  TimingBinder(Build& build, MetricRef at, const MetricSpec& spec)
      : build_(build),
        lens_(build.lens),
        entity_(at.entity),
        metric_(lens_.entities[at.entity].metrics[at.metric]),
        spec_(spec) {}

  bool bind() {
    if ((metric_.along_spine || metric_.joins_spine) && lens_.spines.empty()) {
      return metric_.selected && fail(spec_.place, "needs \"calendar.spines\" in the lens");
    }
    if (metric_.along_spine && metric_.kind == Metric::Kind::cumulative &&
        lens_.metric(metric_.operands.front()).kind != Metric::Kind::simple) {
      return fail(spec_.of.place, "can add up only a simple metric along the spine");
    }
    return bind_grains() && bind_stride() && bind_snapshot() && bind_conversion();
  }

 private:
  bool fail(const Place& place, const std::string& problem) {
    build_.report.fault(place, "metric " + in_quotes(metric_.name) + " " + problem);
    return false;
  }

  bool bind_grain(const char* key, const Text& text, const auto& suits, Grain& bound) {
    if (!text) return true;
    std::vector<Grain> grains = grains_of(lens_);
    std::erase_if(grains, [&](Grain one) { return is_date_part(one) || !suits(one); });
    const std::optional<Grain> grain = find_grain(lens_, join(split(text.value, ' '), "_"));
    if (grain && contains(grains, *grain)) {
      bound = *grain;
      return true;
    }
    std::vector<std::string> names;
    names.reserve(grains.size());
    for (const Grain one : grains) names.push_back(grain_name(lens_, one));
    return fail(text.place, "cannot have " + in_quotes(key) + " " + in_quotes(text.value) +
                                "; use " + join_list(names, "or"));
  }

  bool bind_grains() {
    const auto has_start = [&](Grain grain) {
      return metric_.along_spine ? grain <= Grain::year
                                 : grain > Grain::day && !label_of(lens_, grain);
    };
    return bind_grain(metric_.kind == Metric::Kind::offset ? "to_start_of" : "to_date",
                      spec_.to_date, has_start, metric_.to_date) &&
           bind_grain(
               "default_grain", spec_.default_grain, [](Grain) { return true; },
               metric_.default_grain);
  }

  // "3 hours", "1 fiscal_month"
  bool bind_stride() {
    if (!spec_.stride) return true;
    const std::vector<std::string> words = split(spec_.stride.value, ' ');
    const int count = words.size() == 2 ? parse_number<int>(words[0]).value_or(0) : 0;
    if (count < 1 || count > limit::span_count) {
      return fail(spec_.stride.place, "needs a count from 1 to " +
                                          std::to_string(limit::span_count) +
                                          " and a grain, as in \"7 days\"");
    }
    Text unit{words[1], spec_.stride.place};
    if (!find_grain(lens_, unit.value) && lower(unit.value).ends_with('s')) unit.value.pop_back();
    const bool is_offset = metric_.kind == Metric::Kind::offset;
    const auto has_length = [&](Grain grain) {
      return grain <= Grain::year || (is_offset && tabled_start(lens_, grain));
    };
    Stride& stride = metric_.stride.emplace(Stride{count});
    if (!bind_grain(is_offset ? "by" : "window", unit, has_length, stride.grain)) return false;
    metric_.span = span_of(stride);
    return true;
  }

  bool bind_snapshot() {
    if (!metric_.snapshot) return true;
    const std::optional<MemberId> time =
        resolve_time(build_, entity_, spec_.snapshot_time, "snapshot.time");
    metric_.snapshot->time = time.value_or(0);
    metric_.snapshot->per = resolve_members(build_, entity_, spec_.snapshot_per, "snapshot.per");
    return time.has_value();
  }

  // "visitor", or "visit_id = source_visit_id"
  bool bind_match(const Text& text) {
    const std::vector<std::string> names = split(text.value, '=');
    if (names.empty() || names.size() > 2) {
      return fail(text.place, "has " + in_quotes(text.value) + " in \"same\"; write a or a = b");
    }
    const auto member_of = [&](MetricRef operand, const std::string& name) {
      return resolve_member(build_, operand.entity, {trim(name), text.place}, "same");
    };
    const std::optional<MemberId> converted = member_of(metric_.operands[0], names.back());
    const std::optional<MemberId> base = member_of(metric_.operands[1], names.front());
    if (base && converted) metric_.same.push_back({*base, *converted});
    return base && converted;
  }

  bool bind_conversion() {
    if (metric_.kind != Metric::Kind::conversion) return true;
    for (const MetricRef at : metric_.operands) {
      const Metric& operand = lens_.metric(at);
      const bool is_dated = operand.time || nearest_times(lens_, at.entity).size() == 1;
      if (operand.kind != Metric::Kind::simple || operand.level || !operand.distinct_on.empty() ||
          !is_dated) {
        return fail(spec_.place, "needs " + in_quotes(operand.name) +
                                     " to be a simple metric of events that have a time");
      }
    }
    return std::ranges::all_of(spec_.same, [&](const Text& text) { return bind_match(text); });
  }

  Build& build_;
  Lens& lens_;
  EntityId entity_;
  Metric& metric_;
  const MetricSpec& spec_;
};

}  // namespace

bool bind_timing(Build& build, MetricRef at, const MetricSpec& spec) {
  return TimingBinder(build, at, spec).bind();
}

}  // namespace dst::lens
