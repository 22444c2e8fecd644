/* The result of a set-returning function, filled one column after another. */
#ifndef HGPG_ROWS_H
#define HGPG_ROWS_H

#include "pg/values.h"

#include "core/corpus/corpus.h"

typedef struct HgpgRows HgpgRows;

extern HgpgRows *hgpg_rows(FunctionCallInfo fcinfo);
/* A row is complete once its last column is put. */
extern void hgpg_put(HgpgRows *rows, Datum value);
extern void hgpg_put_if(HgpgRows *rows, Datum value, bool is_known);
extern void hgpg_put_null(HgpgRows *rows);
extern void hgpg_put_int(HgpgRows *rows, int32 value);
extern void hgpg_put_text(HgpgRows *rows, HgText utf8);
extern void hgpg_put_texts(HgpgRows *rows, const HgText *texts, size_t count);
/* Two columns. */
extern void hgpg_put_key_and_name(HgpgRows *rows, const HgCut *cut, HgNode node, uint32_t id);
/* Two columns, year and id; both NULL for HG_NONE. */
extern void hgpg_put_paper(HgpgRows *rows, const HgCut *cut, uint32_t paper);
/* The array of their ids. */
extern void hgpg_put_papers(HgpgRows *rows, const HgCut *cut, HgIds papers);
/* NaN, which the core uses for "unknown", becomes NULL. */
extern void hgpg_put_float8(HgpgRows *rows, double value);

#endif
