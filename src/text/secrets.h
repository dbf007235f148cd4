// Secrets and e-mail addresses, known by a column's name or by the shape of its values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst::text {

// "user_pass" and "cardnumber", but not "pass_rate" or "token_type". Fewer secrets are numbers.
bool names_secret(std::string_view column, bool is_number);

// It has or holds a form that only a secret has: a password's hash, a private key, a vendor's
// token, or a password in a URL or in JSON.
bool is_credential(std::string_view value);

// Whether any value is a credential, or they are numbers of cards, bank accounts or persons, or
// they are random text. A name such as "order_id" or "commit_sha" excuses only the last.
bool holds_secrets(std::string_view column, const std::vector<std::string>& values);

bool has_email_address(std::string_view value);

}  // namespace dst::text
