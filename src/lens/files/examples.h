// What a lens folder says of particular questions: certified answers and test cases.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lens/files/report.h"

namespace dst::lens {

struct Slot {
  enum class Kind { date_range, date, enumeration, number };

  Kind kind = Kind::date_range;
  std::vector<std::string> values;  // Of an enumeration.
  bool operator==(const Slot&) const = default;
};

// An entry of certified_answers.yaml. The loader has checked that slots, placeholders and sample
// bindings agree, but has not analysed the SQL.
struct CertifiedAnswer {
  std::string question;
  std::string sql;
  bool retired = false;
  std::string source;
  std::string verified_by;
  std::string created_by;
  std::string created_at;
  std::string verified_value;  // JSON with every scalar as a string; or empty.
  std::map<std::string, Slot> slots;
  std::vector<std::map<std::string, std::string>> sample_bindings;
  std::string file;
  int line = 0;
};

// An approved entry of evals/cases.yaml.
struct Case {
  std::string question;
  std::string expect;  // "answer", "clarify", "refuse", a question type, or empty.
  std::string term;
  std::string reference_sql;
  std::string file;
  int line = 0;
};

// One entry, as YAML or JSON, under the same checks. Its faults name no file or line.
CertifiedAnswer parse_certified_answer(const std::string& entry, Report& report);

// The text of a certified_answers.yaml that loads back to these answers.
std::string certified_answers_yaml(const std::vector<CertifiedAnswer>& answers);

}  // namespace dst::lens
