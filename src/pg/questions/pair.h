/* Questions about one entity and one property, and the papers in their answers. */
#ifndef HGPG_PAIR_H
#define HGPG_PAIR_H

#include "pg/questions/ask.h"

/* HG_NONE, after a WARNING, if no paper mentions it. */
extern uint32_t hgpg_asked_entity(const HgpgAsk *ask, Datum spelling);

/* Reads the second and third arguments. Returns false if either is NULL or, after a WARNING, unknown. */
extern bool hgpg_pair(FunctionCallInfo fcinfo, const HgpgAsk *ask, uint32_t *entity, HgQuestion *question);

/* One column: the array of their ids. */
extern void hgpg_put_papers(HgpgRows *rows, const HgCut *cut, HgIds papers);

#endif
