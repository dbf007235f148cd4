#include "connection.h"

#include <libpq-fe.h>

#include <stdexcept>

namespace dst::property {

Connection::Connection() : connection_(PQconnectdb("client_encoding=UTF8"), PQfinish) {
  if (PQstatus(connection_.get()) != CONNECTION_OK) {
    throw std::runtime_error(PQerrorMessage(connection_.get()));
  }
}

std::vector<Row> Connection::query(const std::string& sql) {
  const std::shared_ptr<PGresult> result(PQexec(connection_.get(), sql.c_str()), PQclear);
  const ExecStatusType status = PQresultStatus(result.get());
  if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
    throw std::runtime_error(PQerrorMessage(connection_.get()));
  }
  std::vector<Row> rows(PQntuples(result.get()));
  for (int row = 0; row < PQntuples(result.get()); ++row) {
    for (int column = 0; column < PQnfields(result.get()); ++column) {
      const bool is_null = PQgetisnull(result.get(), row, column) != 0;
      rows[row].push_back(is_null ? Cell() : Cell(PQgetvalue(result.get(), row, column)));
    }
  }
  return rows;
}

}  // namespace dst::property
