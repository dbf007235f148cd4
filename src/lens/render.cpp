#include "lens/render.h"

#include "base/quote.h"

namespace dst::lens {

std::string quote_table(const Entity& entity) {
  return quote_identifier(entity.schema) + "." + quote_identifier(entity.table);
}

std::string aliased_table(const Entity& entity) {
  return quote_table(entity) + " AS " + quote_identifier(entity.name);
}

std::string search_path_of(const std::vector<std::string>& schemas) {
  std::string path;
  for (const std::string& schema : schemas) path += quote_identifier(schema) + ", ";
  return path + "pg_temp";
}

std::string render(const Expression& expression,
                   const std::function<std::string(EntityId)>& alias_of) {
  std::string sql;
  for (const Expression::Piece& piece : expression.pieces) {
    sql += piece.text;
    if (piece.alias) sql += alias_of(*piece.alias);
  }
  return sql;
}

std::string render(const Expression& expression, const Lens& lens) {
  return render(expression, [&](EntityId id) { return quote_identifier(lens.entities[id].name); });
}

}  // namespace dst::lens
