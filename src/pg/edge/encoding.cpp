#include "pg/edge/encoding.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/stray_bytes.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <mb/pg_wchar.h>
}

namespace dst::pg {
namespace {

bool is_plain_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return c != 0 && !IS_HIGHBIT_SET(c); });
}

bool database_takes_utf8() {
  return GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII;
}

std::size_t valid_prefix(std::string_view utf8) {
  return pg_encoding_verifymbstr(PG_UTF8, utf8.data(), static_cast<int>(utf8.size()));
}

std::string with_stray_bytes_kept(std::string_view text) {
  std::string valid;
  for (std::size_t good = 0; (good = valid_prefix(text)) < text.size();) {
    valid.append(text.substr(0, good)).append(stray_character(text[good]));
    text.remove_prefix(good + 1);
  }
  return valid.append(text);
}

// What is shown must be UTF-8, or the server could not send it to a client that speaks that.
std::string with_stray_bytes_restored(std::string_view utf8, Missing missing) {
  return with_stray_bytes_as(utf8, [&](unsigned char byte) -> std::string {
    if (missing == Missing::fail) return {static_cast<char>(byte)};
    return {static_cast<char>(0xC0 | byte >> 6U), static_cast<char>(0x80 | (byte & 0x3FU))};
  });
}

// Not a JSON escape, even in JSON: the server would fail on it in every -> and ->>.
const char* stand_in(std::string_view character) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 16> stand_ins{
      {{"€", "EUR "},
       {"£", "GBP "},
       {"¥", "JPY "},
       {"₹", "INR "},
       {"₩", "KRW "},
       {"₪", "ILS "},
       {"₫", "VND "},
       {"₱", "PHP "},
       {"‘", "'"},
       {"’", "'"},
       {"“", "'"},
       {"”", "'"},
       {"–", "-"},
       {"—", "-"},
       {"−", "-"},
       {"…", "..."}}};
  for (const auto& [original, text] : stand_ins) {
    if (character == original) return text;
  }
  return "?";
}

// Appends as much of `utf8` as converts, and returns how many of its bytes that was.
std::size_t append_converted(StringInfo out, std::string_view utf8, Missing missing) {
  if (database_takes_utf8()) {
    const std::size_t good = valid_prefix(utf8);
    appendBinaryStringInfo(out, utf8.data(), static_cast<int>(good));
    return good;
  }
  const int size = static_cast<int>(std::min<std::size_t>(utf8.size(), 4096));
  const bool is_whole = static_cast<std::size_t>(size) == utf8.size();
  const int taken = is_whole ? size : pg_encoding_mbcliplen(PG_UTF8, utf8.data(), size, size - 4);
  const int room = taken * MAX_CONVERSION_GROWTH + 1;
  enlargeStringInfo(out, room);
  auto* source = reinterpret_cast<unsigned char*>(const_cast<char*>(utf8.data()));
  char* end = out->data + out->len;
  const int done = pg_do_encoding_conversion_buf(
      FindDefaultConversionProc(PG_UTF8, GetDatabaseEncoding()), PG_UTF8, GetDatabaseEncoding(),
      source, taken, reinterpret_cast<unsigned char*>(end), room, missing != Missing::fail);
  out->len += static_cast<int>(std::strlen(end));
  return done;
}

char* convert(std::string_view utf8, Missing missing) {
  StringInfoData out;
  initStringInfo(&out);
  while (!utf8.empty()) {
    std::size_t done = append_converted(&out, utf8, missing);
    if (done == 0) {
      const int size = static_cast<int>(utf8.size());
      if (missing == Missing::fail) report_invalid_encoding(PG_UTF8, utf8.data(), size);
      done = std::max(pg_encoding_verifymbchar(PG_UTF8, utf8.data(), size), 1);
      appendStringInfoString(&out, stand_in(utf8.substr(0, done)));
    }
    utf8.remove_prefix(done);
  }
  return out.data;
}

}  // namespace

std::string from_server(std::string_view text) {
  if (GetDatabaseEncoding() == PG_UTF8 || is_plain_ascii(text)) return std::string(text);
  if (holds_stray_bytes()) return with_stray_bytes_kept(text);
  const int size = static_cast<int>(text.size());
  char* converted = server([&] { return pg_server_to_any(text.data(), size, PG_UTF8); });
  std::string utf8 = converted;
  pfree(converted);
  return utf8;
}

std::string to_server(std::string_view utf8, Missing missing) {
  if (database_takes_utf8() ? valid_prefix(utf8) == utf8.size() : is_plain_ascii(utf8)) {
    return holds_stray_bytes() ? with_stray_bytes_restored(utf8, missing) : std::string(utf8);
  }
  char* converted = server([&] { return convert(utf8, missing); });
  std::string text = converted;
  pfree(converted);
  return text;
}

bool holds_stray_bytes() { return GetDatabaseEncoding() == PG_SQL_ASCII; }

bool has_character_codes() {
  return GetDatabaseEncoding() == PG_UTF8 || pg_database_encoding_max_length() == 1;
}

bool speaks_unicode() {
  return GetDatabaseEncoding() == PG_UTF8 && pg_get_client_encoding() == PG_UTF8;
}

const char* to_message(const char* utf8) {
  return is_plain_ascii(utf8) ? utf8 : convert(utf8, Missing::stand_in);
}

}  // namespace dst::pg
