#include "route/requests.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "calendar/zone.h"
#include "route/index.h"
#include "route/search.h"
#include "route/services.h"
#include "sql/statement.h"
#include "text/words.h"

namespace dst::route {
namespace {

struct Fit {
  std::shared_ptr<const lens::Lens> lens;
  query::Interpretation read;
  calendar::Date today;
  std::string signature;

  [[nodiscard]] const NonAnswer* stop() const { return std::get_if<NonAnswer>(&read.result); }
  [[nodiscard]] bool is(Status status) const {
    return stop() != nullptr && stop()->status == status;
  }
  [[nodiscard]] bool serves() const {
    return read.remoteness == 0 && (stop() == nullptr || is(Status::clarification));
  }
};

// No lens's index has "time" or a grain.
Stems stems_of_names(const std::vector<std::string>& names) {
  Stems stems;
  for (const std::string& name : names) {
    std::string words = name.substr(0, name.rfind(':'));
    std::ranges::replace(words, '.', ' ');
    words = text::name_words(words);
    if (words != "time") stems.merge(all_stems(words));
  }
  return stems;
}

// One lens of each family that has as many of the stems as any has.
std::vector<std::string> likeliest_lenses(const Stems& stems, Directory& directory) {
  std::map<std::int64_t, std::pair<std::size_t, const Family*>> families;
  const auto holders = directory.holders({stems.begin(), stems.end()});
  for (const auto& holder : holders) {
    check_interrupts();
    for (const Family& family : holder->names) {
      families[family.id] = {families[family.id].first + 1, &family};
    }
  }
  std::vector<std::pair<std::size_t, const Family*>> ranked;
  for (const auto& [id, counted] : families) ranked.push_back(counted);
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });

  std::vector<std::string> lenses;
  std::size_t most = 0;
  for (const auto& [held, family] : ranked) {
    // Those that lack a word can only say what else they have, and a few will do for that.
    if (held < most || (held < stems.size() && lenses.size() == max_misses)) break;
    const auto usable = std::ranges::find_if(
        family->lenses, [&](const std::string& lens) { return directory.may_use(lens); });
    if (usable == family->lenses.end()) continue;
    most = held;
    lenses.push_back(*usable);
  }
  if (lenses.empty()) {
    lenses = directory.usable_lenses();
    lenses.resize(std::min(lenses.size(), max_misses));
  }
  std::ranges::sort(lenses);
  return lenses;
}

// Equal where two lenses would say the same. Empty where the SQL cannot be written.
std::string signature_in(const Fit& fit) {
  Outcome<sql::Statement> written =
      fit.stop() != nullptr ? Outcome<sql::Statement>(*fit.stop())
                            : sql::write_sql(*fit.lens, std::get<query::Query>(fit.read.result),
                                             {.today = fit.today});
  if (const auto* statement = std::get_if<sql::Statement>(&written)) return statement->sql;
  const auto& stop = std::get<NonAnswer>(written);
  if (stop.status != Status::clarification) return "";
  std::string signature = stop.reason + "\n" + stop.term;
  for (const Option& option : stop.options) signature += "\n" + option.label;
  return signature;
}

Decision decision_for(Fit& fit, std::string method) {
  return {.lens = fit.lens,
          .method = std::move(method),
          .score = 1,
          .interpretation = std::move(fit.read)};
}

// Lenses that agree are one, and the first by name serves.
Decision settle_among(std::vector<Fit> fits, const std::string& request) {
  if (fits.size() > 1) {
    for (Fit& fit : fits) fit.signature = signature_in(fit);
    prefer(fits, [](const Fit& fit) { return !fit.signature.empty(); });
  }
  prefer(fits, [](const Fit& fit) { return !fit.read.excluded; });
  std::vector<std::shared_ptr<const lens::Lens>> lenses;
  for (const Fit& fit : fits) lenses.push_back(fit.lens);
  const auto differs = [&](const Fit& fit) { return fit.signature != fits.front().signature; };
  if (std::ranges::any_of(fits, differs)) {
    return {.stop = ask_which_lens(lenses, request), .method = "names"};
  }
  Decision decision = decision_for(fits.front(), "names");
  decision.agreeing.assign(lenses.begin() + 1, lenses.end());
  return decision;
}

}  // namespace

Decision route_request(const std::string& request, std::chrono::sys_seconds now,
                       Directory& directory, lens::CalendarSource& calendars) {
  const auto json = query::parse_request(request);
  const auto names = query::read_request(lens::Lens(), *json, std::nullopt).names;
  std::vector<Fit> fits;
  for (const std::string& name : likeliest_lenses(stems_of_names(names), directory)) {
    auto lens = directory.lens(name);
    const calendar::Date today = calendar::local_date(now, lens->timezone);
    query::Interpretation read = query::read_request(*lens, *json, {{today, calendars}});
    fits.push_back({std::move(lens), std::move(read), today});
  }
  if (fits.empty()) return {.stop = without_any_lens()};
  prefer(fits, [](const Fit& fit) { return fit.serves(); });
  if (fits.front().serves()) return settle_among(std::move(fits), request);

  // Of two that are as near, one that has a metric says more than one that leaves it out.
  Fit& nearest = *std::ranges::min_element(fits, {}, [](const Fit& fit) {
    return std::pair(fit.read.remoteness, fit.is(Status::refused));
  });
  if (nearest.is(Status::refused)) return decision_for(nearest, "refusal");
  if (nearest.read.remoteness == 0) return decision_for(nearest, "names");
  if (directory.usable_lenses().size() == 1) return decision_for(nearest, "only_lens");
  NonAnswer stop{Status::declined, "no_lens", "No lens has all the names in this request."};
  if (nearest.is(Status::declined)) stop.message += " " + nearest.stop()->message;
  stop.missing_words = nearest.stop()->missing_words;
  return {.stop = std::move(stop), .method = "names", .nearest_miss = Miss{nearest.lens->name}};
}

}  // namespace dst::route
