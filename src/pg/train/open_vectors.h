/* Opens the argument `vectors`. */
#ifndef HGPG_OPEN_VECTORS_H
#define HGPG_OPEN_VECTORS_H

#include "pg/corpus/open.h"

#include "core/train/vectors.h"

/* Never NULL, even if the argument is. The calls of one statement share the result. */
extern HgVectors *hgpg_vectors_arg(FunctionCallInfo fcinfo, int index, HgpgCall *call);

#endif
