#include "lens/files/slips.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/yaml_lines.h"
#include "lens/limits.h"
#include "lens/typed_text.h"

namespace dst::lens {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

std::string single_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

// Copies a file token by token. It knows only where tokens begin and end; yaml-cpp does the rest.
class Mender {
 public:
  struct Finding {
    int line = 0;
    std::string message;
    bool loses_a_key = false;  // So that not even a stored lens may go on.
  };

  explicit Mender(std::string_view text) : text_(text) {}

  std::string mend() {
    while (at_ < text_.size() && findings_.size() < limit::faults) {
      check_interrupts();
      step();
    }
    if (at_ == text_.size() && !brackets_.empty()) blame_bracket();
    return out_.append(text_.substr(at_));
  }

  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  struct Bracket {
    char mark = 0;
    int line = 0;
  };

  [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\n'; }
  [[nodiscard]] bool in_flow() const { return !brackets_.empty(); }
  [[nodiscard]] int column() const { return static_cast<int>(out_.size() - line_begin_); }

  [[nodiscard]] std::size_t line_end(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size());
  }

  [[nodiscard]] bool space_at(std::size_t at) const {
    return at >= text_.size() || character_at(text_, at).is_space();
  }

  // The next character of the line that can be seen.
  [[nodiscard]] std::size_t next_ink(std::size_t at) const {
    while (peek(at) != '\n' && character_at(text_, at).has_no_ink()) {
      at += character_at(text_, at).bytes;
    }
    return at;
  }

  [[nodiscard]] bool flow_mark_at(std::size_t at, std::string_view marks) const {
    return in_flow() && marks.find(peek(at)) != nowhere;
  }

  // Whether a quoted text may end just before `at`.
  [[nodiscard]] bool value_ends_at(std::size_t at) const {
    at = next_ink(at);
    return peek(at) == '\n' || peek(at) == '#' || flow_mark_at(at, ",]}:") ||
           (peek(at) == ':' && space_at(at + 1));
  }

  [[nodiscard]] int line_of(std::size_t at) const {
    return line_ + static_cast<int>(std::ranges::count(text_.substr(at_, at - at_), '\n'));
  }

  void note(std::size_t at, std::string message, bool loses_a_key = false) {
    if (findings_.size() >= limit::faults) return;
    findings_.push_back({line_of(at), std::move(message), loses_a_key});
  }

  // Writes `text` in place of all up to `end`.
  void put(std::size_t end, std::string_view text) {
    line_ = line_of(end);
    out_ += text;
    const std::size_t feed = text.rfind('\n');
    if (feed != nowhere) line_begin_ = out_.size() - text.size() + feed + 1;
    at_ = end;
  }

  void copy(std::size_t end) { put(end, text_.substr(at_, end - at_)); }

  void step() {
    const Character next = character_at(text_, at_);
    if (next.has_no_ink()) return pass_space(next);
    if (next.code == '#' || (next.code == '%' && column() == 0)) return copy(line_end(at_));
    const bool first = std::exchange(first_on_line_, false);
    const bool spaced = space_at(at_ + 1);
    if (column() == 0 && line_after(text_, at_ - 1).is_document_mark()) {
      parent_ = -1;
      return copy(at_ + 3);
    }
    if (next.code == ':' && (spaced || in_flow())) return pass_colon();
    if ((next.code == '-' || next.code == '?') && spaced && !in_flow()) {
      parent_ = column();
      may_be_key_ = true;
      return copy(at_ + 1);
    }
    const bool may_be_key = std::exchange(may_be_key_, false);
    if (may_be_key) key_column_ = column();
    if (!pass_mark()) pass_scalar(may_be_key, first);
  }

  void pass_space(const Character& space) {
    if (space.code == '\n') {
      first_on_line_ = true;
      may_be_key_ = may_be_key_ || !in_flow();
      return copy(at_ + 1);
    }
    if (space.code == '\t' && first_on_line_ && !in_flow()) {
      if (!std::exchange(saw_tab_, true)) note(at_, "the line is indented with a tab; use spaces");
      return copy(at_ + 1);
    }
    put(at_ + space.bytes, space.is_space() ? " " : "");
  }

  void pass_colon() {
    if (!in_flow()) parent_ = key_column_;
    may_be_key_ = false;
    key_ = scalar_;
    copy(at_ + 1);
  }

  // A bracket, comma, anchor, alias or tag.
  bool pass_mark() {
    const char c = peek(at_);
    if (c == '&' || c == '*' || c == '!') return pass_property(c);
    if (c == '[' || c == '{') {
      brackets_.push_back({c, line_});
    } else if (flow_mark_at(at_, "]}")) {
      if ((brackets_.back().mark == '[') != (c == ']')) return give_up_on_bracket();
      brackets_.pop_back();
    } else if (!flow_mark_at(at_, ",")) {
      return false;
    }
    may_be_key_ = (c == '{' || c == ',') && brackets_.back().mark == '{';
    copy(at_ + 1);
    return true;
  }

  // A star that names no anchor is a glob.
  bool pass_property(char mark) {
    const std::size_t end = std::min(text_.find_first_of(" \t\n,[]{}", at_), text_.size());
    const std::string_view name = text_.substr(at_ + 1, end - at_ - 1);
    if (mark == '*' && !anchors_.contains(name)) return false;
    if (mark == '&') anchors_.insert(name);
    if (mark == '!' && !name.starts_with('!')) {
      note(at_, "YAML drops a word that starts with \"!\"; quote the value, or in SQL write NOT",
           is_weighty_key(key_));
    }
    copy(end);
    return true;
  }

  void pass_scalar(bool may_be_key, bool first) {
    const char c = peek(at_);
    if ((c == '|' || c == '>') && !in_flow()) return pass_block();
    if (c == '"' || c == '\'') return pass_quoted(c);
    if (pass_curly()) return;
    // Only a key can stand here, so its colon needs no space.
    const bool must_be_key = in_flow() ? may_be_key : first && column() <= std::max(parent_, 0);
    if (!may_be_key || !pass_key(must_be_key)) pass_plain(!may_be_key);
  }

  // One whose colon has no plain space after it.
  bool pass_key(bool must_be_key) {
    const std::string_view key = leading_key(text_.substr(at_));
    const std::size_t after = at_ + key.size() + 1;
    if (key.empty() || character_at(text_, after).kind == Character::Kind::blank) return false;
    if (!must_be_key && !character_at(text_, after).has_no_ink()) return false;
    scalar_ = key;
    copy(after - 1);
    pass_colon();
    out_ += ' ';
    return true;
  }

  void check_inner_line(const YamlLine& line) {
    if (!looks_like_restriction(line.content)) return;
    note(line.begin,
         in_quotes(leading_key(line.content)) +
             " is read as part of the text that starts on line " + std::to_string(line_) +
             "; check its indentation, and that text's quotes",
         true);
  }

  void pass_block() {
    std::size_t end = line_end(at_);
    for (YamlLine line = line_after(text_, at_); !line.content.empty() && line.indent > parent_;
         line = line_after(text_, end)) {
      check_inner_line(line);
      end = line.end;
    }
    copy(end);
  }

  [[nodiscard]] bool continues_plain(const YamlLine& line) const {
    return !line.content.empty() && !line.is_comment() && !line.is_document_mark() &&
           (in_flow() || line.indent > parent_);
  }

  // PostgreSQL's operators #>, #>> and #-, or a "#" inside an SQL literal.
  [[nodiscard]] bool hash_is_sql(std::size_t at, bool in_literal) const {
    if (peek(at + 1) == '>' || text_.substr(at, 4) == "#- '") return true;
    if (!in_literal || !is_weighty_key(key_)) return false;
    return peek(text_.find_first_of("'\n", at)) == '\'';
  }

  [[nodiscard]] bool starts_comment(std::size_t at) const {
    const Character space = character_at(text_, at);
    return space.is_space() && peek(at + space.bytes) == '#' &&
           (space.kind == Character::Kind::blank || space_at(at + space.bytes + 1));
  }

  // In a flow map, digits after a comma are no key.
  [[nodiscard]] bool comma_is_in_number(std::size_t at) const {
    if (peek(at) != ',' || brackets_.back().mark != '{') return false;
    const std::size_t end = text_.find_first_not_of("0123456789.", at + 1);
    return is_ascii_digit(peek(at - 1)) && is_ascii_digit(peek(at + 1)) && peek(end) != ':';
  }

  // It is put in quotes where YAML would cut it short.
  void pass_plain(bool is_value) {
    bool needs_quotes = peek(at_) == '*';
    bool in_literal = false;
    std::size_t end = at_ + 1;
    for (std::size_t at = end; at < text_.size(); ++at) {
      const char c = text_[at];
      if (c == '\n') {
        const YamlLine line = line_after(text_, at);
        if (!continues_plain(line)) break;
        if (!in_flow() && line.content.find(": ") == nowhere) check_inner_line(line);
        at = line.end - line.content.size() - 1;
        continue;
      }
      if (c == ':' && (character_at(text_, at + 1).kind == Character::Kind::blank ||
                       at + 1 == text_.size() || flow_mark_at(at + 1, ",]}"))) {
        break;
      }
      if (flow_mark_at(at, ",[]{}?")) {
        if (c != '?' && !(is_value && comma_is_in_number(at))) break;
        needs_quotes = true;
      } else if (starts_comment(at)) {
        if (!hash_is_sql(at + 1, in_literal)) {
          check_comment(at + 1);
          break;
        }
        needs_quotes = true;
      }
      if (c == '\'') in_literal = !in_literal;
      if (c != ' ' && c != '\t') end = at + 1;
    }
    scalar_ = text_.substr(at_, end - at_);
    needs_quotes ? put(end, single_quoted(scalar_)) : copy(end);
  }

  void check_comment(std::size_t at) {
    if (peek(at) != '#' || !is_ascii_digit(peek(at + 1))) return;
    note(at,
         "\" #\" starts a comment, which cuts the value short; quote the value, or put a space "
         "after \"#\" if it is a comment");
  }

  // A value in curly quotes, unless they only quote some of its words.
  bool pass_curly() {
    const Character open = character_at(text_, at_);
    if (!open.is_curly()) return false;
    const bool single = open.kind == Character::Kind::curly_single;
    for (std::size_t at = at_ + open.bytes; peek(at) != '\n';) {
      const Character next = character_at(text_, at);
      const std::size_t end = at + next.bytes;
      const bool closes = next.kind == open.kind || peek(at) == (single ? '\'' : '"');
      if (closes && value_ends_at(end)) {
        const char after = peek(next_ink(end));
        if (!in_flow() && after == ':' && key_column_ != column()) return false;
        if (!in_flow() && after == '\n' && continues_plain(line_after(text_, end))) return false;
        scalar_ = text_.substr(at_ + open.bytes, at - at_ - open.bytes);
        put(end, single_quoted(scalar_));
        return true;
      }
      const bool apostrophe = next.code == U'’' && open.code != U'’';
      if (next.kind == open.kind && !apostrophe) return false;
      at = end;
    }
    return false;
  }

  [[nodiscard]] std::size_t closing_quote(char quote) const {
    for (std::size_t at = at_ + 1; at < text_.size(); ++at) {
      const bool escapes = quote == '"' ? text_[at] == '\\' : text_.substr(at, 2) == "''";
      if (escapes) {
        ++at;
      } else if (text_[at] == quote) {
        return at;
      }
    }
    return nowhere;
  }

  // The lines that a quote runs over, although they are entries of their own.
  struct Overrun {
    std::size_t text_end = 0;  // Where the quote should have closed.
    std::size_t entry = nowhere;
    bool weighty = false;
  };

  Overrun find_overrun(std::size_t close) {
    Overrun overrun{std::min(text_.substr(0, close).find('\n', at_), text_.size())};
    if (close != nowhere && overrun.text_end > close) return overrun;
    for (YamlLine line = line_after(text_, at_); !line.content.empty() && line.begin <= close;
         line = line_after(text_, line.end)) {
      if (line.is_comment()) continue;
      const bool outside =
          line.indent <= parent_ || (in_flow() && peek(overrun.text_end - 1) == ',');
      if ((outside && line.looks_like_entry()) || line.is_document_mark()) {
        overrun.entry = std::min(overrun.entry, line.begin);
      }
      if (overrun.entry != nowhere) {
        overrun.weighty = overrun.weighty || is_weighty_key(leading_key(line.content));
      } else {
        check_inner_line(line);
        overrun.text_end = line.end;
      }
    }
    return overrun;
  }

  // In a flow map, keys are swallowed without the line ending.
  [[nodiscard]] bool runs_over_flow_keys(std::size_t close) const {
    const std::vector<std::string> parts = split(text_.substr(at_, close - at_), ',');
    return std::any_of(parts.begin() + 1, parts.end(), [](const std::string& part) {
      return looks_like_restriction(as_seen(part));
    });
  }

  void pass_quoted(char quote) {
    const std::size_t close = closing_quote(quote);
    const bool closed = close != nowhere && value_ends_at(close + 1);
    const Overrun overrun = find_overrun(close);
    const std::string unclosed = std::string("the quote ") + quote + " is not closed";
    const bool overruns = overrun.entry != nowhere;
    if (closed && !overruns) {
      if (in_flow() && runs_over_flow_keys(close)) {
        note(at_, unclosed + " before the keys that follow it", true);
      }
      scalar_ = text_.substr(at_ + 1, close - at_ - 1);
      return copy(close + 1);
    }
    if (close != nowhere && !overruns) {
      note(at_, std::string("text follows the closing quote ") + quote +
                    "; close each quote, put a list in brackets, or quote the whole value");
      return in_flow() ? give_up() : copy(line_end(close));
    }
    note(at_,
         overruns ? unclosed + " before line " + std::to_string(line_of(overrun.entry)) : unclosed,
         in_flow() && overrun.weighty);
    if (in_flow()) return give_up();
    // What was closed later could be prose, and stays whole unless that would lose too much.
    if (closed && !overrun.weighty) return copy(close + 1);
    copy(overrun.text_end);
    out_ += quote;
  }

  // What follows a broken flow collection cannot be told apart.
  void give_up() {
    brackets_.clear();
    copy(text_.size());
  }

  bool give_up_on_bracket() {
    blame_bracket();
    give_up();
    return true;
  }

  void blame_bracket() {
    const Bracket& open = brackets_.back();
    std::erase_if(findings_, [&](const Finding& finding) { return finding.line > open.line; });
    findings_.push_back({open.line, std::string("the bracket ") + open.mark + " is not closed"});
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int line_ = 0;
  std::string out_;
  std::size_t line_begin_ = 0;  // In out_.
  std::vector<Finding> findings_;

  std::vector<Bracket> brackets_;
  std::set<std::string_view> anchors_;
  std::string_view scalar_;  // The last one.
  std::string_view key_;     // The last one.
  int key_column_ = 0;       // Of the last token that could be a key.
  int parent_ = -1;          // The column of the key or dash that the next value belongs to.
  bool may_be_key_ = true;
  bool first_on_line_ = true;
  bool saw_tab_ = false;
};

}  // namespace

MendedYaml mend_yaml(const std::string& file, std::string_view text, Report& report) {
  // A line 0, so that every line comes after another.
  const std::string lines = "\n" + with_plain_indents(text);
  Mender mender(lines);
  MendedYaml mended{mender.mend().substr(1)};
  for (const Mender::Finding& finding : mender.findings()) {
    const auto tell = finding.loses_a_key ? &Report::fault : &Report::slip;
    (report.*tell)({file, finding.line}, finding.message);
    mended.explained = mended.explained || finding.loses_a_key || !report.forgives_slips();
  }
  return mended;
}

}  // namespace dst::lens
