#include "connection.h"

#include <libpq-fe.h>

#include <cstdlib>
#include <stdexcept>

#include "base/quote.h"
#include "lens/compiled.h"

namespace dst::property {
namespace {

Datum read_cell(const std::string& text, Oid type, const std::string& zone) {
  switch (type) {
    case 16:  // boolean
      return parse(text == "t" ? "true" : "false", Datum::Kind::text);
    case 20:    // bigint
    case 21:    // smallint
    case 23:    // integer
    case 700:   // real
    case 701:   // double precision
    case 1700:  // numeric
      return parse(text, Datum::Kind::number);
    case 1082:  // date
    case 1114:  // timestamp
    case 1184:  // timestamptz
      return parse(text, Datum::Kind::time, zone);
    default:
      return parse(text, Datum::Kind::text);
  }
}

}  // namespace

Connection::Connection() : connection_(PQconnectdb("client_encoding=UTF8"), PQfinish) {
  if (PQstatus(connection_.get()) != CONNECTION_OK) {
    throw std::runtime_error(PQerrorMessage(connection_.get()));
  }
  query("SET jit = off");
}

std::vector<Data> Connection::query(const std::string& sql, const std::string& zone) {
  const std::shared_ptr<PGresult> held(PQexec(connection_.get(), sql.c_str()), PQclear);
  const PGresult* result = held.get();
  if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK) {
    throw std::runtime_error(PQerrorMessage(connection_.get()));
  }
  std::vector<Data> rows(PQntuples(result), Data(PQnfields(result)));
  for (int row = 0; row < PQntuples(result); ++row) {
    for (int column = 0; column < PQnfields(result); ++column) {
      if (PQgetisnull(result, row, column) != 0) continue;
      rows[row][column] = read_cell(PQgetvalue(result, row, column), PQftype(result, column), zone);
    }
  }
  return rows;
}

lens::Lens Connection::applied_lens(const std::string& name) {
  const std::string sql =
      "SELECT compiled FROM dst.stored_lens WHERE name = " + quote_literal(name);
  return lens::from_compiled(query(sql).at(0).at(0).text).value();
}

unsigned setting(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<unsigned>(std::stoul(text));
}

}  // namespace dst::property
