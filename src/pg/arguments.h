/* The arguments that most SQL functions share. */
#ifndef HGPG_ARGUMENTS_H
#define HGPG_ARGUMENTS_H

#include "pg/values.h"

#include "core/base/options.h"

/* Fails if the argument is NULL. */
extern Datum hgpg_required_arg(FunctionCallInfo fcinfo, int index, const char *name);

/* A jsonb object; NULL has no options. The result is in the current memory context. */
extern const HgOptions *hgpg_options_arg(FunctionCallInfo fcinfo, int index);

/* HG_ALL_YEARS for NULL. */
extern int hgpg_before_arg(FunctionCallInfo fcinfo, int index);
extern int hgpg_checked_before(int32 year);

/* HG_ALL_ROWS for NULL. */
extern uint32_t hgpg_k_arg(FunctionCallInfo fcinfo, int index);

#endif
