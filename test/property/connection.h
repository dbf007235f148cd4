// A libpq connection, by the PG* variables.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/rows.h"

struct pg_conn;

namespace dst::property {

using Row = std::vector<Cell>;

class Connection {
 public:
  Connection();

  // Throws std::runtime_error with the server's message.
  std::vector<Row> query(const std::string& sql);

 private:
  std::shared_ptr<pg_conn> connection_;
};

}  // namespace dst::property
