/* The rows of a stored corpus. */
#ifndef HGPG_SEGMENTS_H
#define HGPG_SEGMENTS_H

#include "pg/relation.h"

#include "core/storage/store.h"

/*
 * The segments as a scan sees them: mostly TOAST pointers, whose values are fetched later, slice by slice.
 * They may be followed only during a statement whose own scan returned these very bytes.
 */
typedef struct HgpgSegments
{
    /* Each aligned, in the order of the scan. */
    HgBuffer values;
    /* By segment, where its value starts. */
    size_t *starts;
    uint32_t count;
    bool has_pointers;
} HgpgSegments;

extern bool hgpg_holds_segments(const HgpgRelation *relation);
extern HgpgSegments *hgpg_scan_segments(HgArena *arena, const HgpgRelation *relation);
extern bool hgpg_same_segments(const HgpgSegments *a, const HgpgSegments *b);
extern HgSegments hgpg_segment_reader(HgpgSegments *segments);

#endif
