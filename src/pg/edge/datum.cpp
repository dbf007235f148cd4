#include "pg/edge/datum.h"

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"

extern "C" {
#include <access/transam.h>
#include <common/shortest_dec.h>
#include <utils/json.h>
}

namespace dst::pg {

Type type_of(Oid type) {
  const Oid base = server([&] { return getBaseType(type); });
  switch (base) {
    case INT2OID:
    case INT4OID:
    case INT8OID:
      return Type::integer;
    case NUMERICOID:
    case FLOAT4OID:
    case FLOAT8OID:
    case MONEYOID:
      return Type::number;
    case BOOLOID:
      return Type::boolean;
    case DATEOID:
      return Type::date;
    case TIMESTAMPOID:
      return Type::timestamp;
    case TIMESTAMPTZOID:
      return Type::timestamptz;
    case JSONOID:
    case JSONBOID:
      return Type::json;
    default:
      char category = 0;
      bool preferred = false;
      server([&] { get_type_category_preferred(base, &category, &preferred); });
      return category == TYPCATEGORY_STRING || category == TYPCATEGORY_ENUM ? Type::text
                                                                            : Type::other;
  }
}

Column column_of(const char* name, Oid type, int32 typmod) {
  // The name may be used under another search_path.
  const bits16 flags = (type < FirstGenbkiObjectId ? 0 : FORMAT_TYPE_FORCE_QUALIFY) |
                       (typmod < 0 && type != BPCHAROID ? 0 : FORMAT_TYPE_TYPEMOD_GIVEN);
  const char* sql_type = server([&] { return format_type_extended(type, typmod, flags); });
  return {from_server(name == nullptr ? "" : name), from_server(sql_type), type_of(type)};
}

std::vector<Column> columns_of(TupleDesc description) {
  std::vector<Column> columns;
  for (int i = 0; i < description->natts; ++i) {
    const FormData_pg_attribute* column = TupleDescAttr(description, i);
    columns.push_back(column_of(NameStr(column->attname), column->atttypid, column->atttypmod));
  }
  return columns;
}

Printer::Printer(Oid type) {
  server([&] {
    base_type_ = getBaseType(type);
    Oid function = InvalidOid;
    bool is_varlena = false;
    getTypeOutputInfo(base_type_, &function, &is_varlena);
    fmgr_info(function, &output_);
  });
}

char* Printer::print(Datum value) {
  switch (base_type_) {
    case BOOLOID:
      return pstrdup(DatumGetBool(value) ? "true" : "false");
    case FLOAT4OID:
      return float_to_shortest_decimal(DatumGetFloat4(value));
    case FLOAT8OID:
      return double_to_shortest_decimal(DatumGetFloat8(value));
    case MONEYOID:
      return DatumGetCString(
          DirectFunctionCall1(numeric_out, DirectFunctionCall1(cash_numeric, value)));
    case DATEOID:
    case TIMESTAMPOID:
    case TIMESTAMPTZOID:
      return JsonEncodeDateTime(nullptr, value, base_type_, nullptr);
    default:
      return OutputFunctionCall(&output_, value);
  }
}

std::string Printer::operator()(Datum value) {
  char* printed = server([&] { return print(value); });
  std::string text = from_server(printed);
  pfree(printed);
  return text;
}

Datum to_datum(const std::string& text, Oid type, int32 typmod) {
  std::string converted = to_server(text, Missing::stand_in);
  return server([&] {
    Oid function = InvalidOid;
    Oid parameter = InvalidOid;
    getTypeInputInfo(type, &function, &parameter);
    return OidInputFunctionCall(function, converted.data(), parameter, typmod);
  });
}

}  // namespace dst::pg
