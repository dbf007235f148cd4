// The server's headers. Include this, never postgres.h itself; more server headers may follow it
// inside extern "C". Within namespace dst, write ::text, ::Query and so on for the server's types.
#pragma once

// These break if they come after the server's macros.
#include <cstdio>
#include <cstring>
#include <locale>
#include <string>

#pragma GCC visibility push(default)
extern "C" {
#include <postgres.h>
// Every other header needs the one above.
#include <access/htup_details.h>
#include <access/xact.h>
#include <access/xlog.h>
#include <catalog/namespace.h>
#include <catalog/pg_type.h>
#include <fmgr.h>
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/builtins.h>
#include <utils/guc.h>
#include <utils/inval.h>
#include <utils/lsyscache.h>
#include <utils/memutils.h>
#include <utils/snapmgr.h>
#include <utils/syscache.h>
}
#pragma GCC visibility pop

// The server renames these, which would break std::snprintf and its kin in later headers.
#undef fprintf
#undef printf
#undef qsort
#undef snprintf
#undef sprintf
#undef strerror
#undef vsnprintf
