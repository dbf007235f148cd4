#include "text/secrets.h"

#include <algorithm>
#include <array>

#include "base/parse.h"
#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::text {
namespace {

// Each is looked for with the name's words run together, so "api_key" and "apikey" are one.
constexpr std::string_view secret_numbers =
    "socialsecurity cardnumber cardnum cardnbr creditcard debitcard ccnumber passcode pincode "
    "securitycode passportnumber passportno passportnum nationalid nationalinsurance taxpayerid "
    "bankaccountnumber bankaccountno bankacctno routingnumber driverslicen driverlicen "
    "drivinglicen";
constexpr std::string_view secret_texts =
    "passphrase passhash pwhash pwdhash credential apikey accesskey privatekey "
    "secretkey encryptionkey signingkey licensekey licencekey sessionkey authkey recoverycode "
    "backupcode resetcode verificationcode securityanswer";
constexpr std::string_view about_secrets =
    "id type kind status count length brand provider policy name method scheme algorithm scope "
    "country network issuer last4 fee limit rate amount balance total state";

bool is_ascii_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_ascii_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_ascii_alnum(char c) { return is_digit(c) || is_ascii_upper(c) || is_ascii_lower(c); }
bool is_token_character(char c) { return is_ascii_alnum(c) || c == '_' || c == '-'; }

// Whether the words from one on, run together, start with an item of the list.
bool spells_any(const std::vector<std::string>& words, std::string_view list) {
  const std::vector<std::string> items = split(list, ' ');
  for (auto from = words.begin(); from != words.end(); ++from) {
    const std::string rest = join({from, words.end()}, "");
    if (std::ranges::any_of(items, [&](const auto& item) { return rest.starts_with(item); }))
      return true;
  }
  return false;
}

// The hash of a commit or a place is its public name.
bool names_public_hash(const std::vector<std::string>& words) {
  const std::string whole = join(words, "");
  return whole.ends_with("geohash") ||
         (whole.ends_with("hash") &&
          is_one_of(whole.substr(0, whole.size() - 4),
                    "commit git tx txn transaction block row content file"));
}

std::size_t token_length(std::string_view text) {
  return std::ranges::find_if_not(text, is_token_character) - text.begin();
}

bool has_vendor_token(std::string_view value) {
  constexpr std::size_t shortest = 16;
  static constexpr std::array<std::string_view, 17> starts = {
      "sk_live_",    "sk_test_", "rk_live_", "whsec_", "sk-",  "ghp_", "gho_", "ghs_",   "glpat-",
      "github_pat_", "xoxb-",    "xoxp-",    "AKIA",   "AIza", "npm_", "eyJ",  "Bearer "};
  return std::ranges::any_of(starts, [&](std::string_view start) {
    const std::size_t at = value.find(start);
    if (at == std::string_view::npos || (at > 0 && is_token_character(value[at - 1]))) return false;
    std::string_view rest = value.substr(at + start.size());
    rest = rest.substr(0, token_length(rest));
    // A slug such as "sk-telecom-annual-report-2024" has no capital.
    return rest.size() >= shortest && (start != "sk-" || std::ranges::any_of(rest, is_ascii_upper));
  });
}

bool is_password_hash(std::string_view value) {
  constexpr std::size_t shortest = 20;
  static constexpr std::array<std::string_view, 19> starts = {
      "$2a$",    "$2b$",    "$2y$",       "$1$",     "$5$",     "$6$",      "$y$",
      "$P$",     "$S$",     "$apr1$",     "$argon2", "argon2$", "$scrypt$", "$pbkdf2",
      "pbkdf2_", "pbkdf2:", "SCRAM-SHA-", "{SSHA",   "{SHA"};
  return value.size() >= shortest && value.find(' ') == std::string_view::npos &&
         std::ranges::any_of(starts, [&](std::string_view one) { return value.starts_with(one); });
}

// scheme://user:password@host
bool has_password_in_url(std::string_view value) {
  const std::size_t scheme = value.find("://");
  if (scheme == std::string_view::npos) return false;
  std::string_view authority = value.substr(scheme + 3);
  authority = authority.substr(0, authority.find_first_of("/ ?"));
  const std::size_t at = authority.find('@');
  return at != std::string_view::npos && authority.find(':') < at;
}

// "api_key": "…" in JSON, or password=… in a URL or a connection string.
bool has_secret_setting(std::string_view value) {
  for (std::size_t at = value.find_first_of(":="); at != std::string_view::npos;
       at = value.find_first_of(":=", at + 1)) {
    std::string_view before = value.substr(0, at);
    std::string_view after = value.substr(at + 1);
    if (value[at] == ':') {
      if (after.starts_with(' ')) after.remove_prefix(1);
      if (!before.ends_with('"') || !after.starts_with('"')) continue;
      before.remove_suffix(1);
      after.remove_prefix(1);
    }
    const auto start = std::find_if_not(before.rbegin(), before.rend(), is_token_character);
    const std::string_view name = before.substr(before.rend() - start);
    if (!after.empty() && after[0] != '"' && after[0] != ' ' && names_secret(name, false)) {
      return true;
    }
  }
  return false;
}

bool is_card_number(const std::string& digits) {
  const std::string issuer = digits.substr(0, 2);
  const bool is_issued = (digits.size() == 14 && is_one_of(issuer, "30 36 38")) ||
                         (digits.size() == 15 && is_one_of(issuer, "34 37")) ||
                         (digits.size() == 16 && issuer >= "22" && issuer <= "65");
  int sum = 0;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const int term = (digits[digits.size() - 1 - i] - '0') * (i % 2 == 0 ? 1 : 2);
    sum += term > 9 ? term - 9 : term;
  }
  return is_issued && sum % 10 == 0;
}

// Runs of 13 digits or more that stand alone, with single spaces or hyphens taken out.
std::vector<std::string> long_numbers(std::string_view value) {
  constexpr std::size_t shortest = 13;
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (!is_digit(value[at])) continue;
    const bool is_tail = at > 0 && (is_ascii_alnum(value[at - 1]) || value[at - 1] == '.');
    std::string digits;
    for (; at < value.size() && is_digit(value[at]); ++at) {
      digits += value[at];
      const bool is_gap = at + 2 < value.size() && (value[at + 1] == ' ' || value[at + 1] == '-');
      if (is_gap && digits.size() < shortest && is_digit(value[at + 2])) ++at;
    }
    if (!is_tail && digits.size() >= shortest) numbers.push_back(digits);
  }
  return numbers;
}

// One long number in ten passes Luhn's test by chance.
bool holds_card_numbers(const std::vector<std::string>& values) {
  std::size_t all = 0;
  std::size_t cards = 0;
  for (const std::string& value : values) {
    for (const std::string& number : long_numbers(value)) {
      ++all;
      if (is_card_number(number)) ++cards;
    }
  }
  return cards * 2 > all;
}

bool is_iban(std::string value) {
  std::erase(value, ' ');
  if (value.size() < 15 || value.size() > 34 || !is_ascii_upper(value[0]) ||
      !is_ascii_upper(value[1]) || !has_shape(value.substr(2, 2), "99")) {
    return false;
  }
  int rest = 0;
  for (const char c : value.substr(4) + value.substr(0, 4)) {
    if (!is_digit(c) && !is_ascii_upper(c)) return false;
    rest = (is_digit(c) ? rest * 10 + (c - '0') : rest * 100 + (c - 'A' + 10)) % 97;
  }
  return rest == 1;
}

// A digest in hex, or a long run in which capitals, small letters and digits keep taking turns.
bool is_random(std::string_view value) {
  constexpr std::size_t shortest_digest = 32;
  constexpr std::size_t shortest_token = 20;
  if (value.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos) {
    return value.size() >= shortest_digest && !std::ranges::all_of(value, is_digit);
  }
  const auto fits = [](char c) {
    return is_token_character(c) || c == '+' || c == '/' || c == '=';
  };
  if (value.size() < shortest_token || !std::ranges::all_of(value, fits)) return false;
  const auto kind = [](char c) { return is_digit(c) ? 0 : is_ascii_upper(c) ? 1 : 2; };
  std::size_t turns = 0;
  for (std::size_t i = 1; i < value.size(); ++i) {
    if (kind(value[i]) != kind(value[i - 1])) ++turns;
  }
  if (!std::ranges::any_of(value, is_digit)) return false;
  // In one case there are fewer turns, so it takes more to tell a token from a code.
  return std::ranges::any_of(value, is_ascii_upper) && std::ranges::any_of(value, is_ascii_lower)
             ? turns * 5 >= value.size() * 2
             : value.size() >= shortest_digest && turns * 5 >= value.size() &&
                   std::ranges::all_of(value, is_ascii_alnum);
}

bool names_identifier(std::string_view column) {
  const std::vector<std::string> words = split(name_words(column), ' ');
  if (words.empty() || is_one_of(words.front(), "session reset invite auth")) return false;
  // A bare "key" is as likely to open something.
  return names_public_hash(words) || words.back().ends_with("id") ||
         (words.size() > 1 && words.back() == "key") ||
         is_one_of(words.back(),
                   "sk pk fk ref reference no number sha commit revision checksum "
                   "etag version sku slug address");
}

}  // namespace

bool names_secret(std::string_view column, bool is_number) {
  const std::vector<std::string> words = split(name_words(column), ' ');
  if (words.empty()) return false;
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const auto& word) { return is_one_of(word, list); });
  };
  const std::string& last = words.back();
  const std::string whole = join(words, "");
  if (whole.ends_with("nationalid") || whole.ends_with("taxpayerid")) return true;
  if (is_one_of(last, about_secrets) || names_public_hash(words)) return false;
  if (has("ssn cvv cvv2 cvc iban") || is_one_of(last, "pin otp") ||
      is_one_of(whole, "ccno ccnum cardno cardpan")) {
    return true;
  }
  // A number that is named for a card may be what was paid with one.
  if (is_number)
    return spells_any(words, secret_numbers) &&
           (!has("credit debit social") || is_one_of(last, "number num nbr no"));
  const bool is_password =
      last == "pass" && (words.size() == 1 || has("user admin login account db smtp ftp hashed"));
  return is_password || whole.find("passw") != std::string::npos || whole.ends_with("apikey") ||
         whole.ends_with("cardnumber") || spells_any(words, secret_numbers) ||
         spells_any(words, secret_texts) ||
         has("pw pwd pswd totp hotp crypt bcrypt encrypted hashed secret secrets jwt") ||
         is_one_of(last, "salt digest passport") || (has("otp mfa 2fa") && has("seed key code")) ||
         last.ends_with("token") || last.ends_with("secret") || last.ends_with("hash");
}

bool is_credential(std::string_view value) {
  return is_password_hash(value) || value.find("PRIVATE KEY-----") != std::string_view::npos ||
         has_vendor_token(value) || has_password_in_url(value) || has_secret_setting(value);
}

bool holds_secrets(std::string_view column, const std::vector<std::string>& values) {
  const auto most = [&](const auto& test) {
    return std::ranges::count_if(values, test) * 2 > std::ssize(values);
  };
  return std::ranges::any_of(values, is_credential) || holds_card_numbers(values) ||
         most(is_iban) || most([](const auto& one) { return has_shape(one, "999-99-9999"); }) ||
         (most(is_random) && !names_identifier(column));
}

bool has_email_address(std::string_view value) {
  for (std::size_t at = value.find('@', 1); at != std::string_view::npos;
       at = value.find('@', at + 1)) {
    const std::string_view host = value.substr(at + 1, value.find(' ', at) - at - 1);
    const std::size_t dot = host.find('.', 1);
    if (value[at - 1] != ' ' && dot != std::string_view::npos && dot + 1 < host.size() &&
        is_ascii_alnum(host[dot + 1]) && !is_digit(host[dot + 1])) {
      return true;
    }
  }
  return false;
}

}  // namespace dst::text
