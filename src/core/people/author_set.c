#include "core/people/author_set.h"

#include <endian.h>

#include "core/base/hash.h"

#define HEADER_BYTES HG_AUTHOR_SET_HEADER
#define YEAR_BYTES 8
#define HASH_BYTES 8

/* Ascending hashes, at any alignment. */
typedef struct Authors
{
    const char *hashes;
    size_t count;
} Authors;

static uint32_t
get32(const char *bytes)
{
    uint32_t value;

    memcpy(&value, bytes, sizeof value);
    return le32toh(value);
}

static void
put32(char *bytes, uint32_t value)
{
    value = htole32(value);
    memcpy(bytes, &value, sizeof value);
}

static uint64_t
hash_at(Authors authors, size_t at)
{
    uint64_t hash;

    memcpy(&hash, authors.hashes + at * HASH_BYTES, sizeof hash);
    return le64toh(hash);
}

HgMember
hg_member(HgText key, int32_t year)
{
    return (HgMember){hg_hash(key, 0), (uint32_t) year};
}

/* A set being written. */
typedef struct Packing
{
    /* Already little-endian. */
    uint64_t *hashes;
    size_t count;
    HgBuffer header;
} Packing;

/* Adds the hashes of members in order, without repeats, which a branch could not predict. */
static void
add_list(Packing *packing, const HgMember *members, size_t count)
{
    size_t end = packing->count;

    for (size_t i = 0; i < count; i++)
    {
        hg_poll_at(i);
        packing->hashes[end] = htole64(members[i].key);
        end += i == 0 || members[i].key != members[i - 1].key;
    }
    packing->count = end;
}

static void
add_to_header(HgArena *arena, Packing *packing, uint32_t value)
{
    hg_reserve(arena, &packing->header, sizeof value);
    put32(packing->header.items + packing->header.count, value);
    packing->header.count += sizeof value;
}

/* The members are in the order of their hashes, which a stable sort keeps within each year. */
static void
add_years(HgArena *arena, Packing *packing, const HgMember *members, size_t count)
{
    HgKeyed *by_year = hg_new(arena, HgKeyed, count);
    size_t dated = 0;

    for (size_t i = 0; i < count; i++)
    {
        hg_poll_at(i);
        if ((int32_t) members[i].id != HG_UNDATED)
            by_year[dated++] = (HgKeyed){members[i].id ^ 0x80000000U, (uint32_t) i};
    }
    hg_sort_keyed(arena, by_year, dated);
    for (size_t start = 0, end = 0; start < dated; start = end)
    {
        uint64_t year = by_year[start].key;

        for (; end < dated && by_year[end].key == year; end++)
        {
            hg_poll_at(end);
            by_year[end] = members[by_year[end].id];
        }
        add_list(packing, by_year + start, end - start);
        add_to_header(arena, packing, by_year[start].id);
        add_to_header(arena, packing, (uint32_t) packing->count);
    }
    hg_free(by_year);
}

HgText
hg_author_set_pack(HgArena *arena, HgMember *members, size_t count, bool dated)
{
    Packing packing = {.hashes = hg_new(arena, uint64_t, dated ? 2 * count : count)};

    hg_sort_keyed(arena, members, count);
    add_list(&packing, members, count);
    add_to_header(arena, &packing, HG_AUTHOR_SET_VERSION | (dated || count == 0) << 8);
    add_to_header(arena, &packing, 0);
    add_to_header(arena, &packing, (uint32_t) packing.count);
    if (dated)
        add_years(arena, &packing, members, count);
    put32(packing.header.items + 4, (uint32_t) ((packing.header.count - HEADER_BYTES) / YEAR_BYTES));
    if (packing.count > HG_MAX_AUTHOR_SET_HASHES)
        hg_fail(HG_PAST_LIMIT, "Aggregate smaller groups, or leave out the years.",
                "an author_set cannot hold more than %d authors and pairs of author and year",
                HG_MAX_AUTHOR_SET_HASHES);
    hg_append(arena, &packing.header, packing.hashes, packing.count * HASH_BYTES);
    hg_free(packing.hashes);
    return hg_buffer_text(&packing.header);
}

static int32_t
year_at(const HgAuthorSet *set, size_t at)
{
    return (int32_t) get32(set->years + at * YEAR_BYTES);
}

/* Where the list of the year at this place starts, which is where the list before it ends. */
static uint32_t
list_start(const HgAuthorSet *set, size_t at)
{
    return get32(set->years + at * YEAR_BYTES - sizeof(uint32_t));
}

static Authors
all_authors(const HgAuthorSet *set)
{
    return (Authors){set->hashes, set->author_count};
}

static Authors
authors_at(const HgAuthorSet *set, size_t at)
{
    size_t start = list_start(set, at);

    return (Authors){set->hashes + start * HASH_BYTES, list_start(set, at + 1) - start};
}

static void
require(bool holds, const char *sqlstate, const char *fault)
{
    if (!holds)
        hg_fail(sqlstate, "Make it again with hypgen.author_agg.", "invalid author_set: %s", fault);
}

static inline HgAuthorSet
read_header(HgText bytes, const char *sqlstate)
{
    require(bytes.length >= HEADER_BYTES, sqlstate, "it is too short");
    if (bytes.bytes[0] != HG_AUTHOR_SET_VERSION)
        hg_fail(sqlstate, "Update hypgen, or make the set again with hypgen.author_agg.",
                "author_set has format version %d, but this hypgen reads version %d",
                (uint8_t) bytes.bytes[0], HG_AUTHOR_SET_VERSION);

    HgAuthorSet set = {.years = bytes.bytes + HEADER_BYTES,
                       .year_count = get32(bytes.bytes + 4),
                       .author_count = get32(bytes.bytes + 8),
                       .dated = bytes.bytes[1]};

    require(get32(bytes.bytes) >> 9 == 0 && (set.dated || (set.year_count == 0 && set.author_count > 0)),
            sqlstate, "its flags are wrong");
    return set;
}

uint32_t
hg_author_count(HgText header, size_t length)
{
    uint32_t count = read_header(header, HG_DAMAGED).author_count;

    require(count <= HG_MIN(length / HASH_BYTES, HG_MAX_AUTHOR_SET_HASHES), HG_DAMAGED,
            "its length is wrong");
    return count;
}

HgAuthorSet
hg_author_set_read(HgText bytes, const char *sqlstate)
{
    HgAuthorSet set = read_header(bytes, sqlstate);

    require(set.year_count <= (bytes.length - HEADER_BYTES) / YEAR_BYTES, sqlstate, "its length is wrong");
    set.hashes = set.years + (size_t) set.year_count * YEAR_BYTES;
    set.hash_count = list_start(&set, set.year_count);
    for (size_t i = 0; i < set.year_count; i++)
        require(year_at(&set, i) > (i > 0 ? year_at(&set, i - 1) : HG_UNDATED) &&
                    list_start(&set, i + 1) > list_start(&set, i),
                sqlstate, "its years are out of order");
    require(set.hash_count <= HG_MAX_AUTHOR_SET_HASHES &&
                bytes.length == HEADER_BYTES + (size_t) set.year_count * YEAR_BYTES +
                                    (size_t) set.hash_count * HASH_BYTES,
            sqlstate, "its length is wrong");
    return set;
}

/* Hashes are random, so these two loops avoid branches that could not be predicted. */
static size_t
count_by_search(Authors few, Authors many)
{
    size_t shared = 0;

    for (size_t i = 0; i < few.count; i++)
    {
        uint64_t wanted = hash_at(few, i);
        size_t at = 0;

        hg_poll_at(i);
        for (size_t left = many.count; left > 1; left -= left / 2)
            at = hash_at(many, at + left / 2) <= wanted ? at + left / 2 : at;
        shared += hash_at(many, at) == wanted;
    }
    return shared;
}

static size_t
count_by_merge(Authors a, Authors b)
{
    size_t shared = 0;

    for (size_t i = 0, j = 0; i < a.count && j < b.count;)
    {
        uint64_t left = hash_at(a, i);
        uint64_t right = hash_at(b, j);

        shared += left == right;
        i += left <= right;
        j += right <= left;
    }
    return shared;
}

static size_t
count_shared(Authors a, Authors b)
{
    Authors few = a.count < b.count ? a : b;
    Authors many = a.count < b.count ? b : a;

    return many.count > 4 * few.count ? count_by_search(few, many) : count_by_merge(few, many);
}

static bool
ascends(Authors authors)
{
    for (size_t i = 1; i < authors.count; i++)
        if (hash_at(authors, i - 1) >= hash_at(authors, i))
            return false;
    return true;
}

void
hg_author_set_verify(HgText bytes, const char *sqlstate)
{
    HgAuthorSet set = hg_author_set_read(bytes, sqlstate);

    require(ascends(all_authors(&set)), sqlstate, "its authors are out of order");
    for (size_t i = 0; i < set.year_count; i++)
    {
        Authors authors = authors_at(&set, i);

        require(ascends(authors), sqlstate, "its authors are out of order");
        require(count_shared(authors, all_authors(&set)) == authors.count, sqlstate,
                "a year has an unknown author");
    }
}

/* A member's slot is its hash plus its year, so the hash in a slot tells the year too, if years are small. */
static inline HgMember *
unpack_list(HgMember *members, Authors authors, int32_t year, HgRecentMembers *recent)
{
    bool filters = recent && (year == HG_UNDATED || (year > 0 && year < HG_RECENT_MEMBERS));

    for (size_t i = 0; i < authors.count; i++)
    {
        uint64_t hash = hash_at(authors, i);

        hg_poll_at(i);
        if (filters && hash != 0)
        {
            uint64_t *slot = &recent->hashes[(hash + (uint32_t) year) % HG_RECENT_MEMBERS];

            if (*slot == hash)
                continue;
            *slot = hash;
        }
        *members++ = (HgMember){hash, (uint32_t) year};
    }
    return members;
}

size_t
hg_author_set_unpack(const HgAuthorSet *set, HgMember *members, HgRecentMembers *recent)
{
    HgMember *end = unpack_list(members, all_authors(set), HG_UNDATED, recent);

    for (size_t i = 0; i < set->year_count; i++)
        end = unpack_list(end, authors_at(set, i), year_at(set, i), recent);
    return end - members;
}

static double
density(Authors a, Authors b)
{
    return hg_ratio((double) count_shared(a, b), (double) (a.count + b.count));
}

double
hg_social_density(const HgAuthorSet *a, const HgAuthorSet *b)
{
    return density(all_authors(a), all_authors(b));
}

double
hg_jaccard(const HgAuthorSet *a, const HgAuthorSet *b)
{
    size_t shared = count_shared(all_authors(a), all_authors(b));

    return hg_ratio((double) shared, (double) ((size_t) a->author_count + b->author_count - shared));
}

static Authors
authors_in(const HgAuthorSet *set, int64_t year)
{
    size_t at = 0;

    for (size_t left = set->year_count; left > 0; left /= 2)
        at += year_at(set, at + left / 2) < year ? left - left / 2 : 0;
    return at < set->year_count && year_at(set, at) == year ? authors_at(set, at) : (Authors){set->hashes, 0};
}

double
hg_social_density_in(const HgAuthorSet *a, const HgAuthorSet *b, int64_t year)
{
    return density(authors_in(a, year), authors_in(b, year));
}
