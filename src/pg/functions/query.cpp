// dst_query: asking with JSON in place of words.
#include <cstddef>
#include <cstring>

#include "answer/output/json.h"
#include "pg/ask/ask.h"
#include "pg/edge/function.h"
#include "pg/functions/request.h"
#include "query/forms/names/document.h"

extern "C" {
#include <access/detoast.h>
#include <utils/jsonb.h>
#include <utils/numeric.h>
}

namespace dst::pg {
namespace {

// A value's stored form is at most this many times as long as its text.
constexpr std::size_t most_stored_per_byte = 8;

// A length that the value's text has at least, counted only until it passes the limit. The text is
// not made to find out, since 1e100000 takes a few bytes to store.
std::size_t least_text_bytes(Datum value) {
  const std::size_t stored = toast_raw_datum_size(value) / most_stored_per_byte;
  if (stored > query::max_request_bytes) return stored;
  JsonbIterator* iterator = JsonbIteratorInit(&DatumGetJsonbP(value)->root);
  JsonbValue item;
  std::size_t digits = 0;
  while (digits <= query::max_request_bytes) {
    const JsonbIteratorToken token = JsonbIteratorNext(&iterator, &item, false);
    if (token == WJB_DONE) break;
    if ((token != WJB_VALUE && token != WJB_ELEM) || item.type != jbvNumeric) continue;
    char* text =
        DatumGetCString(DirectFunctionCall1(numeric_out, NumericGetDatum(item.val.numeric)));
    digits += std::strlen(text);
    pfree(text);
  }
  return digits;
}

}  // namespace

DST_FUNCTION(dst_query, call) {
  if (call.is_null(0)) return call.null();
  query::check_request_size(server([&] { return least_text_bytes(call.info()->args[0].value); }));
  answer::Request request = request_of(call);
  request.is_json = true;
  return call.result(answer::to_json(ask(request, Tracing::kept)));
}

}  // namespace dst::pg
