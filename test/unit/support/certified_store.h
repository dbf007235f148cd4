// Certified answers in memory, filed and found by the keys that the real table uses.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "certified/answer.h"
#include "certified/pattern.h"
#include "lens/files/report.h"

namespace dst::test {

class CertifiedStore : public certified::Store {
 public:
  // `entry` is as in certified_answers.yaml.
  void add(const std::string& lens, const std::string& entry, const std::string& asked_as = "") {
    lens::Report report;
    certified::Answer answer{
        .lens = lens, .entry = lens::parse_certified_answer(entry, report), .recorded_by = "dba"};
    report.throw_faults();
    if (answer.entry.verified_by.empty()) answer.entry.verified_by = "dba";
    answer.entry.created_at = "2025-03-01";
    rows_.insert(rows_.begin(),
                 {answer, asked_as.empty() ? "" : certified::filing_key({asked_as})});
  }

  std::vector<certified::Answer> find(const std::vector<std::string>& keys,
                                      const std::string& lens) override {
    std::vector<certified::Answer> found;
    for (const auto& [answer, asked_key] : rows_) {
      const bool filed = std::ranges::count(keys, certified::filing_key(answer.entry)) > 0;
      if ((filed || asked_key == keys.front()) && (lens.empty() || answer.lens == lens)) {
        found.push_back(answer);
      }
    }
    std::ranges::stable_sort(found, {}, &certified::Answer::lens);
    return found;
  }

 private:
  std::vector<std::pair<certified::Answer, std::string>> rows_;
};

}  // namespace dst::test
