#include "sql/side/spelling_queries.h"

#include "base/quote.h"
#include "base/strings.h"
#include "lens/render.h"
#include "sql/side/side_queries.h"
#include "sql/text_match.h"
#include "text/spelling.h"

namespace dst::sql {
namespace {

// A value in pieces that each end in a letter, with the forms of each piece.
std::vector<std::vector<std::string>> cased_pieces(const std::string& value) {
  std::vector<std::vector<std::string>> pieces;
  std::string uncased;
  for (const text::Letter& letter : text::letters_of(text::unpadded(value))) {
    if (letter.forms.size() == 1) {
      uncased += letter.forms.front();
      continue;
    }
    pieces.emplace_back();
    for (const std::string& form : letter.forms) pieces.back().push_back(uncased + form);
    uncased.clear();
  }
  if (!uncased.empty() || pieces.empty()) pieces.push_back({uncased});
  return pieces;
}

// The rows of two VALUES lists.
struct Forms {
  std::vector<std::string> pieces;  // Which value, which piece, whether it is the last, a form.
  std::vector<std::string> wholes;  // Each value in lower case and in upper.
};

Forms forms_of(const std::vector<std::string>& values) {
  Forms forms;
  for (std::size_t word = 0; word < values.size(); ++word) {
    const std::vector<std::vector<std::string>> pieces = cased_pieces(values[word]);
    std::string small;
    std::string capital;
    for (std::size_t place = 1; const std::vector<std::string>& piece : pieces) {
      small += piece.front();
      capital += piece[piece.size() > 1 ? 1 : 0];
      for (const std::string& form : piece) {
        forms.pieces.push_back("(" + std::to_string(word) + ", " + std::to_string(place) +
                               (place == pieces.size() ? ", true, " : ", false, ") +
                               quote_literal(form) + ")");
      }
      ++place;
    }
    for (const std::string& whole : {small, capital}) {
      forms.wholes.push_back("(" + quote_literal(whole) + ")");
    }
  }
  return forms;
}

}  // namespace

std::string scan_spellings_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                               const std::vector<std::string>& values,
                               const std::vector<std::string>& known) {
  const lens::Expression& sql = lens.entities[entity].members[member].sql;
  const std::string column = "(" + render(sql, lens) + ")";
  std::vector<std::string> conditions{is_spelling_sql(column + "::text", values)};
  std::vector<std::string> constants;
  constants.reserve(known.size());
  for (const std::string& value : known) constants.push_back(quote_literal(value));
  if (!known.empty()) conditions.push_back(column + " NOT IN (" + join(constants, ", ") + ")");
  return "SELECT DISTINCT " + distinct_bytes_sql(column) + "\n" +
         from_population(lens, entity, {&sql}, conditions);
}

// Where capitals sort apart from small letters, `stem` grows each spelling letter by letter, and
// drops it as soon as no key starts so. In any other order the spellings lie side by side. `hop`
// then visits each distinct key from a spelling to its padded forms, and those with a space first.
std::string seek_spellings_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                               const std::vector<std::string>& values,
                               const std::string& key_type) {
  const lens::Entity& owner = lens.entities[entity];
  const lens::Expression& sql = owner.members[member].sql;
  const std::string column = render(sql, lens);
  const std::string from = " FROM " + aliased_table(owner);
  const auto is = [&](const std::string& op, const std::string& bound) {
    return column + " " + op + " (" + bound + ")::" + key_type;
  };
  const auto first_key = [&](const std::string& where) {
    return "(SELECT " + column + "::text COLLATE \"default\"" + from + " WHERE " + where +
           " ORDER BY " + column + " LIMIT 1)";
  };
  const Forms forms = forms_of(values);
  const std::string grown = "\"a stem\".start || \"a piece\".form";
  const std::string found = "\"a hop\".value";
  return "WITH RECURSIVE sorting (apart) AS (SELECT coalesce((SELECT " + column + "::" + key_type +
         from + " LIMIT 0), 'B') < 'a'),\n" +  //
         "piece (word, place, whole, form) AS (VALUES " + join(forms.pieces, ", ") + "),\n" +
         "stem (word, place, whole, start) AS (SELECT word, 0, false, ''::text FROM piece, sorting"
         " WHERE apart\n UNION SELECT word, \"a piece\".place, \"a piece\".whole, " +
         grown + " FROM stem AS \"a stem\" JOIN piece AS \"a piece\" USING (word)" +
         " WHERE CASE WHEN \"a piece\".place = \"a stem\".place + 1 THEN pg_catalog.starts_with(" +
         first_key(is(">=", grown)) + ", " + grown + ") END),\n" +
         "span (low, high) AS (SELECT start, start || ' 0' FROM (SELECT start FROM stem WHERE whole"
         " UNION SELECT column1 FROM (VALUES " +
         join(forms.wholes, ", ") + ") AS wholes, sorting WHERE NOT apart) AS starts" +
         " UNION ALL SELECT ' ', '!'),\n" +  //
         "hop (value, high) AS (SELECT " +
         first_key(is(">=", "\"a span\".low") + " AND " + is("<", "\"a span\".high")) +
         ", high FROM span AS \"a span\"\n UNION SELECT " +
         first_key(is(">", found) + " AND " + is("<", "\"a hop\".high")) +
         ", high FROM hop AS \"a hop\" WHERE value IS NOT NULL)\n" +  //
         "SELECT CASE WHEN " + is_spelling_sql(found, values) + " THEN (SELECT " + found + "\n" +
         from_population(lens, entity, {&sql}, {is("=", found)}) + " ORDER BY " + column +
         " LIMIT 1) END\nFROM hop AS \"a hop\" WHERE value IS NOT NULL";
}

// The locale may not know the cases of letters beyond ASCII, so the caller compares those.
std::string respelled_values_sql(const std::string& select) {
  return "SELECT value FROM (SELECT value, pg_catalog.count(*) OVER (PARTITION BY pg_catalog.lower("
         "pg_catalog.regexp_replace(value, '[^!-~]', '', 'g'))) AS spellings\n"
         "FROM (SELECT DISTINCT " +
         distinct_bytes_sql("value") + " AS value FROM (" + select +
         ") AS grouped (value)) AS stored) AS counted\n"
         "WHERE spellings > 1";
}

}  // namespace dst::sql
