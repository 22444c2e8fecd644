/* The similarity of trained vectors, for the methods that build on it. */
#ifndef HG_EMBEDDING_H
#define HG_EMBEDDING_H

#include "core/methods/method.h"

extern const HgOption hg_similarity_option;
extern const HgMethod hg_embedding_method;

#endif
