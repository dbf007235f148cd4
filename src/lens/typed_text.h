// Text as people type and paste it: odd spaces, unseen characters, curly quotes, lists and numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dst::lens {

struct Character {
  enum class Kind {
    other,
    blank,      // A space, a tab or a line feed.
    odd_space,  // Such as a no-break space.
    unseen,     // Such as a zero-width space. Joiners are letters in some scripts, so are not.
    curly_single,
    curly_double,
  };

  Kind kind = Kind::other;
  char32_t code = 0;
  std::size_t bytes = 0;  // 0 at the end of the text.

  [[nodiscard]] bool is_curly() const {
    return kind == Kind::curly_single || kind == Kind::curly_double;
  }
  [[nodiscard]] bool is_space() const { return kind == Kind::blank || kind == Kind::odd_space; }
  [[nodiscard]] bool has_no_ink() const { return is_space() || kind == Kind::unseen; }
};

Character character_at(std::string_view text, std::size_t at);

// "U+00A0 (no-break space)"
std::string character_name(const Character& character);

// Trimmed of all that has no ink. Unseen characters go from the inside too, unless the text has a
// single quote, and so could be SQL with a literal.
std::string as_seen(std::string_view text);

// Cut at commas, semicolons and line ends, but not inside brackets, quotes or a number.
std::vector<std::string> split_list(std::string_view text);

// "1,250.50", "1 250,50", "1.250,50" and "1_250.50" are "1250.50". None for any other text.
std::optional<std::string> plain_number(std::string_view text);

}  // namespace dst::lens
