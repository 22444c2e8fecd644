/* Splits a piece of text into words, formulas and punctuation, whatever stands around it. */
#ifndef HG_SPLITTER_H
#define HG_SPLITTER_H

#include "core/words/vocabulary.h"

/* Appends the tokens of a text from hg_marked_text. */
extern void hg_split_chunk(HgVocabulary *vocabulary, HgIdVec *tokens, HgText marked);

#endif
