#include "pg/edge/datum.h"

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"

extern "C" {
#include <access/transam.h>
#include <common/shortest_dec.h>
#include <utils/json.h>
}

namespace dst::pg {
namespace {

// Of an array that prints in braces, with commas between its elements.
Oid element_of(Oid type) {
  return server([&] {
    const Oid base = getBaseType(type);
    const Oid element = get_element_type(base);
    const bool is_plain =
        element != InvalidOid && element != BOXOID && get_array_type(element) == base;
    return is_plain ? element : InvalidOid;
  });
}

}  // namespace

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
      return Type::number;
    case MONEYOID:
      return Type::money;
    case INTERVALOID:
      return Type::interval;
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
      if (element_of(base) != InvalidOid) return Type::array;
      char category = 0;
      bool preferred = false;
      server([&] { get_type_category_preferred(base, &category, &preferred); });
      return category == TYPCATEGORY_STRING || category == TYPCATEGORY_ENUM ? Type::text
                                                                            : Type::other;
  }
}

std::string declared_type(Oid type, int32 typmod) {
  const bits16 flags =
      FORMAT_TYPE_TYPEMOD_GIVEN | (type < FirstGenbkiObjectId ? 0 : FORMAT_TYPE_FORCE_QUALIFY);
  return from_server(server([&] { return format_type_extended(type, typmod, flags); }));
}

Column column_of(const char* name, Oid type, int32 typmod) {
  // The name may be used under another search_path.
  const bits16 flags = (type < FirstGenbkiObjectId ? 0 : FORMAT_TYPE_FORCE_QUALIFY) |
                       (typmod < 0 && type != BPCHAROID ? 0 : FORMAT_TYPE_TYPEMOD_GIVEN);
  const char* sql_type = server([&] { return format_type_extended(type, typmod, flags); });
  Column column{from_server(name == nullptr ? "" : name), from_server(sql_type), type_of(type)};
  if (column.type == Type::array) column.element = type_of(element_of(type));
  return column;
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
    // The text has a decimal point, which some values of lc_monetary take for a separator.
    if (getBaseType(type) == MONEYOID) {
      const Datum number = DirectFunctionCall3(numeric_in, CStringGetDatum(converted.c_str()),
                                               ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
      const Datum money = DirectFunctionCall1(numeric_cash, number);
      if (type != MONEYOID) domain_check(money, false, type, nullptr, nullptr);
      return money;
    }
    Oid function = InvalidOid;
    Oid parameter = InvalidOid;
    getTypeInputInfo(type, &function, &parameter);
    return OidInputFunctionCall(function, converted.data(), parameter, typmod);
  });
}

}  // namespace dst::pg
