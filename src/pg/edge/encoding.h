// Text between the core's UTF-8 and the database's encoding.
#pragma once

#include <string>
#include <string_view>

namespace dst::pg {

// What to do with a character that the database's encoding lacks. A stand-in is a currency's
// code, plain punctuation, or else "?".
enum class Missing { fail, stand_in };

// A SQL_ASCII database is taken to hold UTF-8, and a byte that is not is kept as a stray byte
// (base/stray_bytes.h). Its stand-in is its letter in Latin-1.
std::string from_server(std::string_view text);

std::string to_server(std::string_view utf8, Missing missing = Missing::fail);

bool holds_stray_bytes();

// Whether SQL's ascii() takes every character of the database's encoding.
bool has_character_codes();

// Whether both the database and the client use UTF-8.
bool speaks_unicode();

// For use inside server(): never throws, and gives `utf8` itself or a palloc'd conversion.
const char* to_message(const char* utf8);

}  // namespace dst::pg
