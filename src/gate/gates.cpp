#include "gate/gates.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "gate/declared.h"
#include "gate/evidence.h"
#include "gate/freshness.h"
#include "gate/stale_rows.h"
#include "lens/gate_settings.h"

namespace dst::gate {
namespace {

std::string sentence(std::string clause) {
  if (!clause.ends_with('.')) clause += '.';
  return clause;
}

Admission blind(const std::string& why, std::optional<calendar::Instant> last_good,
                calendar::Instant now) {
  Admission closed;
  std::string message = sentence(why);
  if (last_good && *last_good <= now) {
    message += " The last good data is from " + calendar::to_words(*last_good) + ".";
    closed.data_as_of = std::chrono::floor<std::chrono::seconds>(*last_good);
  }
  closed.stop = {.status = Status::data_blind, .message = std::move(message)};
  return closed;
}

std::string cannot_answer(const std::string& source, const Verdict& verdict) {
  return "Cannot answer" + (source.empty() ? "" : " from " + source) + ": " + verdict.reason;
}

// Gathers the verdicts on one query. A method that returns an Admission has closed the gate.
class Hearing {
 public:
  explicit Hearing(Evidence& evidence) : evidence_(evidence), lens_(evidence.lens()) {}

  std::optional<Admission> hear_sources() {
    for (const Source& source : declared_sources(evidence_)) {
      if (auto closed = hear(source)) return closed;
    }
    return std::nullopt;
  }

  std::optional<Admission> hear_gates() {
    for (const lens::Gate& gate : lens_.gates) {
      for (const std::string& feed : feeds_judged(gate, evidence_)) {
        if (auto closed = hear(gate, feed)) return closed;
      }
    }
    return std::nullopt;
  }

  std::optional<Admission> hear_rows(const guard::Inspection& inspection, const Asked* asked) {
    RowFreshness rows = judge_rows(inspection, asked, evidence_);
    if (rows.refusal) return blind(*rows.refusal, oldest_, evidence_.now());
    for (const std::string& note : rows.notes) doubt(note);
    admission_.stale = std::move(rows.stale);
    return std::nullopt;
  }

  // `stale_after_days` marks, and never withholds.
  void hear_age(const Asked* asked) {
    if (!lens_.stale_after_days) return;
    for (const Source& source :
         dated_sources(asked != nullptr ? &asked->query : nullptr, evidence_))
      accept(source);
    const int limit = *lens_.stale_after_days;
    if (!oldest_ || evidence_.now() - *oldest_ <= std::chrono::days(limit)) return;
    const auto age = std::chrono::floor<std::chrono::days>(evidence_.now() - *oldest_).count();
    doubt("The data is stale: it is " + std::to_string(age) + (age == 1 ? " day" : " days") +
          " old, from " + calendar::to_words(*oldest_) + ".");
  }

  Admission close() && {
    Findings& findings = admission_.findings;
    if (oldest_) admission_.data_as_of = std::chrono::floor<std::chrono::seconds>(*oldest_);
    if (!findings.notes.empty()) {
      findings.checks.push_back({"freshness", false, join(findings.notes, " ")});
    } else if (oldest_) {
      findings.checks.push_back(
          {"freshness", true, "data " + calendar::to_words(evidence_.now() - *oldest_) + " old"});
    }
    return std::move(admission_);
  }

 private:
  std::optional<Admission> hear(const Source& source) {
    if (!source.verdict.ok && !lens_.mark_stale) {
      return blind(cannot_answer(source.name, source.verdict), source.time, evidence_.now());
    }
    accept(source);
    return std::nullopt;
  }

  std::optional<Admission> hear(const lens::Gate& gate, const std::string& feed) {
    if (gate.type == "freshness") {
      return hear(feed_source(feed, calendar::Hours(number_setting(gate, "max_hours")), evidence_));
    }
    const Verdict verdict = judge(gate, feed, evidence_);
    if (verdict.ok) {
      admission_.findings.checks.push_back({gate.type, true, verdict.reason});
      return std::nullopt;
    }
    const std::string source = feed.empty() ? "" : "feed " + in_quotes(feed);
    return blind(cannot_answer(source, verdict), std::nullopt, evidence_.now());
  }

  void accept(const Source& source) {
    if (source.time) oldest_ = std::min(*source.time, oldest_.value_or(*source.time));
    if (source.verdict.ok) return;
    std::string note =
        sentence("This may be stale, going by " + source.name + ": " + source.verdict.reason);
    const std::string age =
        source.time ? calendar::to_words(evidence_.now() - *source.time) + " old" : "";
    if (note.find(age) == std::string::npos) note += " The last good data is " + age + ".";
    doubt(note);
  }

  void doubt(const std::string& note) {
    std::vector<std::string>& notes = admission_.findings.notes;
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
  }

  Evidence& evidence_;
  const lens::Lens& lens_;
  Admission admission_;
  std::optional<calendar::Instant> oldest_;
};

}  // namespace

Admission admit(const lens::Lens& lens, const guard::Inspection& inspection, const Asked* asked,
                Database& database, Feeds& feeds) {
  Evidence evidence(lens, inspection, database, feeds);
  Hearing hearing(evidence);
  if (auto closed = hearing.hear_sources()) return std::move(*closed);
  if (auto closed = hearing.hear_gates()) return std::move(*closed);
  if (auto closed = hearing.hear_rows(inspection, asked)) return std::move(*closed);
  hearing.hear_age(asked);
  return std::move(hearing).close();
}

}  // namespace dst::gate
