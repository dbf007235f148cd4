#include "pg/edge/views.h"

#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"

extern "C" {
#include <executor/spi.h>
#include <utils/varlena.h>
}

namespace dst::pg {

std::string name_for_new_view(Datum name) {
  return from_server(server([&] {
    using ::text;
    const RangeVar* view = makeRangeVarFromNameList(textToQualifiedNameList(DatumGetTextPP(name)));
    return quote_qualified_identifier(get_namespace_name(RangeVarGetCreationNamespace(view)),
                                      view->relname);
  }));
}

std::string view_name(Oid view) {
  return from_server(server([&] {
    return quote_qualified_identifier(get_namespace_name(get_rel_namespace(view)),
                                      get_rel_name(view));
  }));
}

Oid view_named(const std::string& name) { return DatumGetObjectId(to_datum(name, REGCLASSOID)); }

void execute_statements(const std::string& sql) {
  const std::string statements = to_server(sql);
  server([&] {
    SPI_connect();
    SPI_execute(statements.c_str(), false, 0);
    SPI_finish();
  });
}

}  // namespace dst::pg
