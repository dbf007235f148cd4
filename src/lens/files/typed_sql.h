// SQL that was pasted from a document or a chat.
#pragma once

#include "lens/files/keys.h"
#include "lens/files/report.h"

namespace dst::lens {

// Outside quotes, odd spaces become plain, unseen characters go, and a curly quote is a slip.
// Inside a literal, an odd or unseen character is told of by `how`.
Text plain_sql(const Text& sql, Report& report,
               void (Report::*how)(const Place&, const std::string&));

}  // namespace dst::lens
