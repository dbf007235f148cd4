#include "lens/as_of.h"

#include <string>
#include <vector>

#include "base/error.h"
#include "calendar/zone.h"
#include "lens/render.h"

namespace dst::lens {
namespace {

class StoppedClock {
 public:
  StoppedClock(std::chrono::sys_seconds as_of, const std::string& zone)
      : date_(literal(calendar::iso_date(calendar::local_date(as_of, zone)), "date")),
        instant_(literal(calendar::clock_text(as_of) + "+00", "timestamp with time zone")),
        local_time_(literal(calendar::clock_text(as_of + calendar::utc_offset(zone, as_of)),
                            "timestamp")) {}

  void pin(Expression& sql) const {
    check_interrupts();
    for (Expression::Piece& piece : sql.pieces) {
      if (piece.clock == Expression::Clock::date) piece = {date_};
      if (piece.clock == Expression::Clock::instant) piece = {instant_};
      if (piece.clock == Expression::Clock::local_time) piece = {local_time_};
    }
  }

  void pin(std::optional<Expression>& sql) const {
    if (sql) pin(*sql);
  }

  void pin(std::vector<Expression>& list) const {
    for (Expression& sql : list) pin(sql);
  }

  void pin(Metric& metric, const Lens& lens) const {
    pin(metric.value);
    pin(metric.distinct_on);
    pin(metric.filters);
    for (Condition& condition : metric.conditions) pin(condition.parts);
    pin(metric.clocked_formula);
    for (std::size_t i = 0; i < metric.clocked_formula.size(); ++i) {
      metric.formula[i] = render(metric.clocked_formula[i], lens);
    }
    metric.clocked_formula.clear();
  }

 private:
  // CAST may stand wherever a call can, even in a FROM.
  static std::string literal(const std::string& text, const std::string& type) {
    return "CAST('" + text + "' AS " + type + ")";
  }

  std::string date_;
  std::string instant_;
  std::string local_time_;
};

}  // namespace

std::optional<Lens> pinned_to(const Lens& lens, std::chrono::sys_seconds as_of) {
  if (!lens.reads_clock) return std::nullopt;
  const StoppedClock clock(as_of, lens.timezone);
  Lens pinned = lens;
  pinned.reads_clock = false;
  for (Entity& entity : pinned.entities) {
    clock.pin(entity.population_filter);
    for (Member& member : entity.members) {
      clock.pin(member.sql);
      if (!member.related) continue;
      clock.pin(member.related->value);
      clock.pin(member.related->filters);
    }
    for (Metric& metric : entity.metrics) clock.pin(metric, lens);
    for (Metric& metric : entity.internal_metrics) clock.pin(metric, lens);
  }
  for (Join& join : pinned.joins) clock.pin(join.on);
  for (Term& term : pinned.terms) clock.pin(term.predicate);
  return pinned;
}

}  // namespace dst::lens
