#include "pg/edge/view_write.h"

#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/datum.h"
#include "text/word_list.h"

extern "C" {
#include <commands/trigger.h>
#include <executor/spi.h>
#include <utils/rel.h>
}

namespace dst::pg {
namespace {

NamedCells cells_of(HeapTuple tuple, TupleDesc description) {
  NamedCells cells;
  for (int i = 0; i < description->natts; ++i) {
    const auto* attribute = TupleDescAttr(description, i);
    bool is_null = false;
    const Datum value = heap_getattr(tuple, i + 1, description, &is_null);
    cells[NameStr(attribute->attname)] = is_null ? Cell() : Printer(attribute->atttypid)(value);
  }
  return cells;
}

}  // namespace

ViewWrite::ViewWrite(const Call& call)
    : trigger_(reinterpret_cast<const TriggerData*>(call.info()->context)) {
  if (!CALLED_AS_TRIGGER(call.info()) || !TRIGGER_FIRED_INSTEAD(trigger_->tg_event)) {
    throw Error(sqlstate::wrong_state, "function must be called as an INSTEAD OF trigger");
  }
  TupleDesc description = RelationGetDescr(trigger_->tg_relation);
  if (!TRIGGER_FIRED_BY_INSERT(trigger_->tg_event)) {
    before_ = cells_of(trigger_->tg_trigtuple, description);
  }
  if (!TRIGGER_FIRED_BY_DELETE(trigger_->tg_event)) after_ = cells_of(newest(), description);
}

HeapTuple ViewWrite::newest() const {
  return TRIGGER_FIRED_BY_UPDATE(trigger_->tg_event) ? trigger_->tg_newtuple
                                                     : trigger_->tg_trigtuple;
}

void ViewWrite::allow_only(std::string_view columns) const {
  for (const auto& [column, value] : before_) {
    if (!changes(column) || text::is_one_of(column, columns)) continue;
    throw Error(sqlstate::invalid_parameter, "cannot update column " + in_quotes(column),
                "Only " + join_list(split(columns, ' '), "and") + " can be set.");
  }
}

Datum ViewWrite::result(const Rows& stored) const {
  if (stored.rows.empty()) return PointerGetDatum(nullptr);
  TupleDesc description = RelationGetDescr(trigger_->tg_relation);
  HeapTuple tuple = newest();
  for (std::size_t i = 0; i < stored.columns.size(); ++i) {
    int number = SPI_fnumber(description, stored.columns[i].name.c_str());
    if (number <= 0) continue;
    const Cell& cell = stored.rows[0][i];
    bool is_null = !cell;
    Datum value = cell ? to_datum(*cell, TupleDescAttr(description, number - 1)->atttypid) : 0;
    tuple = server([&] {
      return heap_modify_tuple_by_cols(tuple, description, 1, &number, &value, &is_null);
    });
  }
  return PointerGetDatum(tuple);
}

}  // namespace dst::pg
