// A certified answer's structured parts as JSON, with the keys of certified_answers.yaml.
#pragma once

#include <string>

#include "base/rows.h"
#include "lens/files/examples.h"

namespace dst::certified {

// Its JSON columns, each NULL where it has no such part.
struct JsonParts {
  Cell slots;
  Cell sample_bindings;
  Cell verified_value;
};

JsonParts json_parts(const lens::CertifiedAnswer& entry);

// The whole entry. Equal entries give equal text.
std::string to_json(const lens::CertifiedAnswer& entry);

// From parts that were checked when they were stored.
void read_parts(const JsonParts& parts, lens::CertifiedAnswer& entry);

// From parts as a person wrote them. Throws an Error that lists their faults.
void check_and_read_parts(const JsonParts& parts, lens::CertifiedAnswer& entry);

}  // namespace dst::certified
