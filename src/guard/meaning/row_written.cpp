// SQL that a tool wrote, read as a lens's own would be.
#include <utility>

#include "guard/meaning/row_reader.h"
#include "query/check.h"
#include "query/types.h"
#include "sql/statement.h"

namespace dst::guard {

Formula RowReader::written(const query::Written& written, const Place& place) {
  lens::Expression whole{{{written.parts.front()}}};
  for (std::size_t i = 0; i < written.slots.size(); ++i) {
    const query::Field& field = written.fields[written.slots[i]];
    const query::Typed typed = query::type_of(lens_, field);
    const std::optional<lens::MemberRef> member = field.entity ? typed.member : place.time;
    if (!member) return opaque(origin(query::Value{written}));
    const std::vector<lens::Expression::Piece>& own = lens_.member(*member).sql.pieces;
    whole.pieces.push_back({"(("});
    whole.pieces.insert(whole.pieces.end(), own.begin(), own.end());
    whole.pieces.push_back(
        {std::string(")::") + query::tool_type(typed.type) + ")" + written.parts[i + 1]});
  }
  return counted(fragments_.analyse(whole, place.entity, database_),
                 opaque(origin(query::Value{written})));
}

// Where a function or a range hides what is tested, the data says which values of a guarded field
// pass.
Formula RowReader::written_test(const query::Test& test, const Place& place) {
  const auto& sql = *test.as<query::Compare>()->left.as<query::Written>();
  Formula formula = as_test(written(sql, place));
  const auto hides_values = [](const Formula& part) {
    return part.op == Formula::Op::unknown || (part.op == Formula::Op::test && part.name == "<");
  };
  if (sql.fields.size() != 1 || !sql.fields.front().entity || !any_part(formula, hides_values))
    return formula;
  query::OneOf passing{sql.fields.front()};
  if (!matters_(subject_of_equality(shown(passing.field, place)))) return formula;

  read_a_dictionary_ = true;
  const Outcome<sql::Statement> listing = sql::write_sql(lens_,
                                                         {.rows = passing.field.entity,
                                                          .distinct = true,
                                                          .keys = {{{passing.field}}},
                                                          .where = {test}},
                                                         {});
  const auto* statement = std::get_if<sql::Statement>(&listing);
  if (statement == nullptr) return formula;
  Outcome<Rows> read = database_.run(lens_, statement->sql, query::max_values);
  if (auto* failure = std::get_if<NonAnswer>(&read)) return counted(std::move(*failure), formula);
  const Rows& values = std::get<Rows>(read);
  for (const std::vector<Cell>& row : values.rows) {
    if (row.front()) passing.values.push_back(*row.front());
  }
  return values.truncated || passing.values.empty() ? formula : one_of(passing, place);
}

}  // namespace dst::guard
