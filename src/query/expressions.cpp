#include "query/expressions.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <utility>

#include "base/lists.h"
#include "base/quote.h"

namespace dst::query {
namespace {

struct ColumnName {
  std::string name;
  std::string_view rest;
};

ColumnName read_quoted_name(std::string_view text) {
  std::string name;
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    if (text[at] == '"' && !text.substr(++at).starts_with('"')) break;
    name += text[at];
  }
  return {name, text.substr(at)};
}

// The text that follows a table alias starts with a dot and the column.
ColumnName read_column(std::string_view text) {
  if (!text.starts_with('.')) return {"", text};
  text.remove_prefix(1);
  if (text.starts_with('"')) return read_quoted_name(text);
  std::string name;
  for (const unsigned char c : text) {
    if (c < 0x80 && std::isalnum(c) == 0 && c != '_' && c != '$') break;
    name += static_cast<char>(c < 0x80 ? std::tolower(c) : c);
  }
  return {name, text.substr(name.size())};
}

}  // namespace

std::vector<lens::EntityId> entities_read(const lens::Expression& expression) {
  std::vector<lens::EntityId> entities;
  for (const lens::Expression::Piece& piece : expression.pieces) {
    if (piece.alias) add_once(entities, *piece.alias);
  }
  return entities;
}

std::vector<std::string> columns_read(const lens::Expression& expression, lens::EntityId entity) {
  std::vector<std::string> columns;
  for (std::size_t i = 1; i < expression.pieces.size(); ++i) {
    if (expression.pieces[i - 1].alias != entity) continue;
    const std::string name = read_column(expression.pieces[i].text).name;
    if (!name.empty()) add_once(columns, name);
  }
  return columns;
}

bool needs_values(const lens::Expression& expression) {
  constexpr std::array<std::string_view, 13> keep_null = {
      "",      "and", "between", "false", "ilike", "in",   "like",
      "lower", "not", "or",      "text",  "true",  "upper"};
  bool follows_alias = false;
  bool in_literal = false;
  for (const lens::Expression::Piece& piece : expression.pieces) {
    std::string word;
    for (const unsigned char c :
         std::string(follows_alias ? read_column(piece.text).rest : piece.text) + ' ') {
      if (c == '\'') in_literal = !in_literal;
      if (!in_literal && (c >= 0x80 || std::isalpha(c) != 0)) {
        word += static_cast<char>(std::tolower(c));
      } else if (std::ranges::count(keep_null, std::exchange(word, "")) == 0) {
        return false;
      }
    }
    follows_alias = piece.alias.has_value();
  }
  return expression.pieces.size() > 1;
}

bool is_never_null(const lens::Lens& lens, const lens::Expression& expression,
                   lens::EntityId entity) {
  const std::vector<lens::Member>& members = lens.entities[entity].members;
  std::optional<lens::EntityId> alias;
  for (const lens::Expression::Piece& piece : expression.pieces) {
    std::string_view rest = piece.text;
    if (alias) {
      const ColumnName column = read_column(rest);
      const auto member = std::ranges::find(members, column.name, &lens::Member::column);
      if (alias != entity || member == members.end() || !member->not_null) return false;
      rest = column.rest;
    }
    if (rest.find_first_not_of(" ()+-*/.0123456789") != std::string_view::npos) return false;
    alias = piece.alias;
  }
  return true;
}

std::optional<lens::MemberRef> as_member(const lens::Lens& lens,
                                         const lens::Expression& expression) {
  const auto& pieces = expression.pieces;
  if (pieces.size() != 2 || !pieces[0].text.empty() || !pieces[0].alias) return std::nullopt;
  const ColumnName column = read_column(pieces[1].text);
  if (column.name.empty() || !column.rest.empty()) return std::nullopt;
  const std::vector<lens::Member>& members = lens.entities[*pieces[0].alias].members;
  for (lens::MemberId id = 0; id < members.size(); ++id) {
    if (members[id].column == column.name) return lens::MemberRef{*pieces[0].alias, id};
  }
  return std::nullopt;
}

std::string column_type(const lens::Entity& entity, const std::string& column) {
  const auto found = entity.readable_columns.find(column);
  return found == entity.readable_columns.end() ? "" : found->second;
}

lens::Expression column_expression(lens::EntityId entity, const std::string& column) {
  return {{{"", entity}, {"." + quote_identifier(column)}}};
}

}  // namespace dst::query
