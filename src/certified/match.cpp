#include "certified/match.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "certified/normal_form.h"
#include "certified/pattern.h"
#include "certified/slots.h"
#include "certified/validate.h"

namespace dst::certified {
namespace {

// A file may name anyone, so the role that applied it is named too.
std::string provenance(const Answer& answer) {
  const lens::CertifiedAnswer& entry = answer.entry;
  const std::size_t date_length = 10;
  const bool vouched = entry.verified_by != answer.recorded_by;
  return "by " + entry.verified_by + " on " + entry.created_at.substr(0, date_length) +
         (vouched ? ", says a file applied by " + answer.recorded_by : "");
}

Match serve(const Answer& answer, const Bindings& bindings) {
  const lens::CertifiedAnswer& entry = answer.entry;
  Match match{fill_sql(entry.sql, bindings), fill_question(entry.question, bindings)};
  match.findings.notes.push_back("Certified " + provenance(answer) + ".");
  match.findings.citations.push_back(
      {"certified_answer", entry.question + " (certified " + provenance(answer) + ")"});
  if (bindings == sample_bindings(entry)) match.verified_value = entry.verified_value;
  return match;
}

Bindings first_values(const Fillings& fillings) {
  Bindings bindings;
  for (const auto& [name, filling] : fillings) bindings[name] = filling.values.front();
  return bindings;
}

NonAnswer ask_which(const Answer& answer, const Fillings& fillings, const std::string& slot) {
  const Filling& filling = fillings.at(slot);
  NonAnswer which{Status::clarification, "ambiguous_reading", "", filling.words};
  std::vector<std::string> labels;
  for (const SlotValue& value : filling.values) {
    Bindings bindings = first_values(fillings);
    bindings[slot] = value;
    which.options.push_back({value.words, fill_question(answer.entry.question, bindings)});
    labels.push_back(value.words);
  }
  which.message = "Does " + in_quotes(filling.words) + " mean " + join_list(labels, "or") + "?";
  return which;
}

Outcome<Match> serve(const Answer& answer, const Fillings& fillings) {
  for (const auto& [name, filling] : fillings) {
    if (filling.values.size() > 1) return ask_which(answer, fillings, name);
  }
  return serve(answer, first_values(fillings));
}

Found match_exactly(const std::vector<Answer>& answers, const read::Question& question,
                    const calendar::Calendar& calendar) {
  const std::string key = question_key(question.text);
  // An answer certified with exact dates is also filed under the words that it was asked in.
  std::optional<std::string> dated_key;
  const Answer* dated = nullptr;
  for (const Answer& answer : answers) {
    if (!answer.entry.slots.empty()) continue;
    const std::string own = question_key(answer.entry.question);
    if (own == key && !is_for_another_period(answer, question.today, calendar))
      return serve(answer, Bindings{});
    if (!dated_key)
      dated_key = question_key(with_exact_dates(question.text, question.today, calendar));
    if (own == *dated_key && dated == nullptr) dated = &answer;
  }
  return dated == nullptr ? Found() : serve(*dated, Bindings{});
}

// Those with more words of their own come first: they say more of what was certified.
std::vector<const Answer*> templates_of(const std::vector<Answer>& answers) {
  std::vector<std::pair<std::size_t, const Answer*>> sized;
  for (const Answer& answer : answers) {
    check_interrupts();
    if (answer.entry.slots.empty()) continue;
    const Pattern pattern = pattern_of(answer.entry);
    sized.emplace_back(std::ranges::count(pattern, false, &Part::slot), &answer);
  }
  std::ranges::stable_sort(sized, [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<const Answer*> templates;
  templates.reserve(sized.size());
  for (const auto& [size, answer] : sized) templates.push_back(answer);
  return templates;
}

}  // namespace

std::vector<std::string> lookup_keys(const std::string& question, const std::string& follows) {
  read::check_length(question);
  read::check_length(follows);
  const Words words = normal_form(question);
  std::vector<std::string> keys = {exact_key(words)};
  add_template_keys(words, keys);
  if (!follows.empty()) add_template_keys(normal_form(follows), keys);
  std::sort(keys.begin() + 1, keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

Found match(const std::vector<Answer>& answers, const lens::Lens& lens,
            const read::Question& question, lens::CalendarSource& calendars) {
  if (answers.empty()) return std::nullopt;
  // If the calendar table cannot be read, its periods fill no slot, and the resolver says why.
  const auto fetched = calendars.calendar_for(lens, question.text, question.follows);
  const auto* calendar = std::get_if<calendar::Calendar>(&fetched);
  const SlotContext context{lens, question.today, calendar != nullptr ? *calendar : lens.calendar};
  if (Found exact = match_exactly(answers, question, context.calendar)) return exact;
  const std::vector<const Answer*> templates = templates_of(answers);
  for (const Answer* answer : templates) {
    const auto fillings = fit(answer->entry, question.text, context);
    if (fillings && !is_for_another_period(*answer, question.today, context.calendar))
      return serve(*answer, *fillings);
  }
  if (question.follows.empty()) return std::nullopt;
  for (const Answer* answer : templates) {
    std::optional<Fillings> earlier = fit(answer->entry, question.follows, context);
    if (!earlier || is_for_another_period(*answer, question.today, context.calendar)) continue;
    std::optional<Fillings> changed = fit_follow_up(answer->entry, question.text, context);
    if (!changed) continue;
    changed->merge(*earlier);
    return serve(*answer, *changed);
  }
  return std::nullopt;
}

Found find(Store& store, const lens::Lens& lens, const read::Question& question) {
  return match(store.find(lookup_keys(question.text, question.follows), lens.name), lens, question,
               store);
}

}  // namespace dst::certified
