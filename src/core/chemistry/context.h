/* Decides from its neighbours whether each candidate is a material or a word. */
#ifndef HG_CONTEXT_H
#define HG_CONTEXT_H

#include "core/words/vocabulary.h"

/* Replaces `forms` with those of the tokens. */
extern void hg_resolve_candidates(HgVocabulary *vocabulary, HgIdVec *forms, HgIds tokens,
                                  HgTokenizerOptions options);

#endif
