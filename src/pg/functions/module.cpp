// What runs when a backend loads the library.
#include "base/error.h"
#include "calendar/zone.h"
#include "pg/edge/boundary.h"
#include "pg/edge/clock.h"
#include "pg/edge/postgres.h"
#include "pg/edge/settings.h"
#include "pg/edge/time_limit.h"
#include "pg/table/planner.h"

namespace {

void check_server_interrupts() {
  if (!INTERRUPTS_PENDING_CONDITION() && !stack_is_too_deep()) return dst::pg::check_time_limit();
  dst::pg::server([] {
    CHECK_FOR_INTERRUPTS();
    check_stack_depth();
  });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {
PG_MODULE_MAGIC;

void _PG_init() {
  dst::interrupt_hook = check_server_interrupts;
  dst::calendar::utc_offset_hook = dst::pg::server_utc_offset;
  dst::pg::define_settings();
  dst::pg::hook_into_planner();
}
}
#pragma GCC visibility pop
