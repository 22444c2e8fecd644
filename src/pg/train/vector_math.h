/* Vectors as SQL arrays. */
#ifndef HGPG_VECTOR_MATH_H
#define HGPG_VECTOR_MATH_H

#include "postgres.h"

#include "core/base/common.h"

/* The elements of a real[], which must be flat, finite and not NULL. They may point into the argument. */
extern const float *hgpg_floats(Datum array, uint32_t *length);

#endif
