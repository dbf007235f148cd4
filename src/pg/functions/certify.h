// Certifying by hand: dst_certify, and writes to dst.certified_answer.
#pragma once

#include "lens/lens.h"
#include "pg/store/certified.h"

namespace dst::pg {

// Checks a person's answer, and stores it. Throws an Error if it is not fit to serve.
Rows certify(const lens::Lens& lens, const Certification& certification);

}  // namespace dst::pg
