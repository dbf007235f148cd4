#include "pg/table/filler.h"

#include <memory>
#include <optional>

#include "base/error.h"
#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"

extern "C" {
#include <access/transam.h>
#include <parser/parse_coerce.h>
#include <utils/typcache.h>
}

namespace dst::pg {
namespace {

// One column of the result, as an output's type.
class Converter {
 public:
  Converter(std::size_t column, Oid from, Oid to) : column_(column), to_(to) {
    server([&] {
      from = getBaseType(from);
      if (from == to || (from == VARCHAROID && to == TEXTOID)) return;
      is_same_ = false;
      Oid function = InvalidOid;
      // A cast would cut a float to 15 digits.
      const bool has_cast =
          from < FirstGenbkiObjectId && from != FLOAT4OID && from != FLOAT8OID &&
          find_coercion_pathway(to, from, COERCION_EXPLICIT, &function) == COERCION_PATH_FUNC;
      if (has_cast) fmgr_info(function, &cast_);
    });
    if (!is_same_ && !OidIsValid(cast_.fn_oid)) printer_.emplace(from);
  }

  std::optional<Datum> operator()(const TupleTableSlot* row) {
    if (row->tts_isnull[column_]) return std::nullopt;
    const Datum value = row->tts_values[column_];
    if (is_same_) return value;
    if (printer_) return to_datum((*printer_)(value), to_);
    return server([&] { return FunctionCall1(&cast_, value); });
  }

 private:
  std::size_t column_;
  Oid to_;
  bool is_same_ = true;
  FmgrInfo cast_{};
  std::optional<Printer> printer_;
};

class OutputColumn {
 public:
  OutputColumn(const Filling& filling, TupleDesc result, const FormData_pg_attribute* output)
      : takes_least_(filling.takes_least),
        type_(output->atttypid),
        collation_(output->attcollation) {
    for (const std::size_t column : filling.columns) {
      sources_.emplace_back(column, TupleDescAttr(result, column)->atttypid, type_);
    }
    if (filling.otherwise) otherwise_ = to_datum(*filling.otherwise, type_);
  }

  std::optional<Datum> operator()(const TupleTableSlot* row) {
    std::optional<Datum> best;
    for (Converter& source : sources_) {
      const std::optional<Datum> value = source(row);
      if (value && (!best || is_less(*value, *best) == takes_least_)) best = value;
    }
    return best ? best : otherwise_;
  }

 private:
  [[nodiscard]] bool is_less(Datum left, Datum right) const {
    return server([&] {
      FmgrInfo* compare = &lookup_type_cache(type_, TYPECACHE_CMP_PROC_FINFO)->cmp_proc_finfo;
      return DatumGetInt32(FunctionCall2Coll(compare, collation_, left, right)) < 0;
    });
  }

  bool takes_least_;
  Oid type_;
  Oid collation_;
  std::vector<Converter> sources_;
  std::optional<Datum> otherwise_;
};

}  // namespace

void fill_rows(Spool& spool, const std::vector<Filling>& outputs, TupleDesc description,
               Tuplestorestate* rows) {
  std::vector<OutputColumn> columns;
  columns.reserve(outputs.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    columns.emplace_back(outputs[i], spool.description(), TupleDescAttr(description, i));
  }
  std::vector<Datum> values(outputs.size());
  const auto nulls = std::make_unique<bool[]>(outputs.size());  // NOLINT(modernize-avoid-c-arrays)
  MemoryContext outer = CurrentMemoryContext;
  MemoryContext of_row =
      server([&] { return AllocSetContextCreate(outer, "dst row", ALLOCSET_SMALL_SIZES); });
  while (const TupleTableSlot* row = server([&] { return spool.next(); })) {
    check_interrupts();
    MemoryContextSwitchTo(of_row);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::optional<Datum> value = columns[i](row);
      values[i] = value.value_or(0);
      nulls[i] = !value;
    }
    server([&] { tuplestore_putvalues(rows, description, values.data(), nulls.get()); });
    MemoryContextSwitchTo(outer);
    MemoryContextReset(of_row);
  }
}

}  // namespace dst::pg
