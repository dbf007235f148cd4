// A certified question as a row of words and slots, and the fitting of a question to it.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "certified/normal_form.h"
#include "certified/slots.h"
#include "lens/files/examples.h"

namespace dst::certified {

struct Part {
  std::string text;  // A word of the normal form, or a slot's name.
  bool slot = false;
};

using Pattern = std::vector<Part>;

// What a question's words put in one slot.
struct Filling {
  std::string words;              // As typed.
  std::vector<SlotValue> values;  // More than one if the words are ambiguous.
};

using Fillings = std::map<std::string, Filling>;

// The preposition before a period's slot is left out, since a question may use another or none.
Pattern pattern_of(const lens::CertifiedAnswer& entry);

// None unless every word of the question is a word of the template or fills one of its slots.
std::optional<Fillings> fit(const lens::CertifiedAnswer& entry, std::string_view question,
                            const SlotContext& context);

// For a follow-up that is nothing but a new value ("and for 2023?"): the one slot that it fills.
std::optional<Fillings> fit_follow_up(const lens::CertifiedAnswer& entry,
                                      std::string_view follow_up, const SlotContext& context);

// The key under which the answer is filed, and those under which a question's answer may be. A
// template is filed under the first or last few words of its question.
std::string filing_key(const lens::CertifiedAnswer& entry);
std::string exact_key(const Words& question);
void add_template_keys(const Words& question, std::vector<std::string>& keys);

// Equal for two entries that certify the same question, whatever their slots are called.
std::string identity(const lens::CertifiedAnswer& entry);

}  // namespace dst::certified
