/*
 * Sets of authors, overall and year by year. An author is the XXH3 hash of a key, so that sets made on
 * different machines can be merged. Equal sets have equal bytes. All numbers are little-endian:
 *
 *   uint8   format version
 *   uint8   1 if the authors came with years, else 0
 *   uint16  0
 *   uint32  number of years
 *   uint32  end of the list of all authors, counted in hashes
 *   for each year, ascending: int32 year, uint32 end of its list
 *   uint64  hashes: the list of all authors, then each year's. Each ascends, and no year's is empty.
 */
#ifndef HG_AUTHOR_SET_H
#define HG_AUTHOR_SET_H

#include "core/base/sort.h"

#define HG_AUTHOR_SET_VERSION 1
#define HG_AUTHOR_SET_HEADER 12

/* Authors plus pairs of an author and a year. The text form must fit in a 1 GB value. */
#define HG_MAX_AUTHOR_SET_HASHES 50000000

#define HG_UNDATED INT32_MIN

/* An author in a year. */
typedef HgKeyed HgMember;

extern HgMember hg_member(HgText key, int32_t year);

/* The bytes of a set. Members may repeat, and are reordered. */
extern HgText hg_author_set_pack(HgArena *arena, HgMember *members, size_t count, bool dated);

/* Points into the bytes that it was read from. */
typedef struct HgAuthorSet
{
    const char *years;
    const char *hashes;
    uint32_t year_count;
    uint32_t author_count;
    /* Of all lists together. */
    uint32_t hash_count;
    /* It has no author who came without the year argument. */
    bool dated;
} HgAuthorSet;

/* Checks the version and every length, after which no use can leave the bytes. Fails with `sqlstate`. */
extern HgAuthorSet hg_author_set_read(HgText bytes, const char *sqlstate);
/* Needs only the first HG_AUTHOR_SET_HEADER bytes of a set that has `length`. */
extern uint32_t hg_author_count(HgText header, size_t length);
/* Checks the hashes too, for bytes from outside. */
extern void hg_author_set_verify(HgText bytes, const char *sqlstate);

#define HG_RECENT_MEMBERS 8192

/* Some of the members that a union has met. All zeroes is none. */
typedef struct HgRecentMembers
{
    uint64_t hashes[HG_RECENT_MEMBERS];
} HgRecentMembers;

/*
 * Writes at most hash_count members, which pack to the same set, and returns how many. With `recent`, it
 * leaves out most of those that earlier calls have written.
 */
extern size_t hg_author_set_unpack(const HgAuthorSet *set, HgMember *members, HgRecentMembers *recent);

/* These take time in proportion to the smaller set, times the logarithm of the larger. */
extern double hg_social_density(const HgAuthorSet *a, const HgAuthorSet *b);
extern double hg_jaccard(const HgAuthorSet *a, const HgAuthorSet *b);
extern double hg_social_density_in(const HgAuthorSet *a, const HgAuthorSet *b, int64_t year);

#endif
