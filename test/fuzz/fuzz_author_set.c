/* Any bytes as a stored author set. One that passes the full check is the only encoding of its members. */
#include "fuzz.h"

#include "core/people/author_set.h"

static HgText
repacked(HgArena *arena, const HgAuthorSet *set)
{
    HgMember *members = hg_new(arena, HgMember, set->hash_count);

    hg_author_set_unpack(set, members, NULL);
    return hg_author_set_pack(arena, members, set->hash_count, set->dated);
}

void
fuzz(HgArena *arena, HgText input)
{
    HgAuthorSet set = hg_author_set_read(input, HG_DAMAGED);
    HgText bytes = repacked(arena, &set);
    HgAuthorSet other = hg_author_set_read(bytes, HG_DAMAGED);

    hg_social_density(&set, &other);
    hg_jaccard(&other, &set);
    for (int year = -1; year < 3; year++)
        hg_social_density_in(&set, &other, year);
    hg_author_set_verify(input, HG_DAMAGED);
    require(hg_text_equal(input, bytes));
    require(set.author_count == 0 || hg_jaccard(&set, &other) == 1);
}
