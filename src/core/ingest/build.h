/* Builds a corpus from papers in any order. The result depends on neither that order nor the threads. */
#ifndef HG_BUILD_H
#define HG_BUILD_H

#include "core/base/options.h"
#include "core/ingest/intake.h"
#include "core/storage/store.h"

extern const HgOption hg_entities_in_option;
extern const HgOption hg_heterostructures_option;
extern const HgOption hg_author_match_option;

extern HgStore *hg_build(HgArena *arena, const HgPaperSource *source, const HgOptions *options);

#endif
