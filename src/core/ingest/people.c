/* Numbers the signatures, authors and venues by first appearance, and lists those of each paper. */
#include "core/base/sort.h"
#include "core/ingest/identities.h"
#include "core/ingest/names.h"
#include "core/names/authors.h"
#include "core/words/fold.h"
#include "core/words/unicode.h"

/* The signatures of all readers, before they are numbered. */
typedef struct Pool
{
    HgStringSet texts;
    /* For each reader, from its numbers to the pool's. */
    uint32_t **ids;
    uint32_t *ranks;
    /* 1 + the final number; 0 until it is met; HG_NONE if it names nobody. */
    uint32_t *numbers;
} Pool;

typedef struct People
{
    HgAssembly *assembly;
    HgArena *arena;
    Pool pool;
    /* NULL if no author has an id. */
    HgIdentities *identities;
    HgStrings signatures;
    HgIdVec signature_authors;
    HgStringSet authors;
    /* For each author, 1 + the last paper that listed them. */
    HgIdVec seen_in;
    /* Its spellings are numbered as the signatures are. */
    HgNames names;
    HgStringSet venues;
    HgListsWriter paper_signatures;
    HgListsWriter paper_authors;
    HgListsWriter paper_venues;
    HG_VEC(HgKeyed) byline;
    HgBuffer key;
} People;

static Pool
pool_signatures(HgArena *arena, const HgIntake *intake)
{
    Pool pool = {.ids = hg_new(arena, uint32_t *, intake->reading_count)};

    for (int i = 0; i < intake->reading_count; i++)
    {
        const HgStrings *texts = &intake->readings[i].signatures.strings;

        pool.ids[i] = hg_new(arena, uint32_t, hg_strings_count(texts));
        for (uint32_t id = 0; id < hg_strings_count(texts); id++)
        {
            hg_poll();
            pool.ids[i][id] = hg_intern(arena, &pool.texts, hg_strings_get(texts, id));
        }
    }

    uint32_t count = hg_strings_count(&pool.texts.strings);
    uint32_t *order = hg_strings_order(arena, &pool.texts.strings);

    pool.ranks = hg_new(arena, uint32_t, count);
    pool.numbers = hg_new0(arena, uint32_t, count);
    for (uint32_t rank = 0; rank < count; rank++)
        pool.ranks[order[rank]] = rank;
    return pool;
}

/* The first to bear a name has its key. A namesake with an id has that for a key. */
static uint32_t
number_author(People *people, HgSigner signer)
{
    HgText id = hg_next_author_id(&signer.ids);
    bool is_namesake = id.length && hg_string_set_find(&people->authors, signer.key) != HG_NONE;
    uint32_t author = hg_intern(people->arena, &people->authors, is_namesake ? id : signer.key);

    if (author == people->seen_in.count)
        hg_push(people->arena, &people->seen_in, 0);
    return author;
}

static uint32_t
number_signature(People *people, HgText text)
{
    const char *zero = memchr(text.bytes, '\0', text.length);
    size_t length = zero ? (size_t) (zero - text.bytes) : text.length;
    HgSigner signer = {hg_trim(hg_slice(text, 0, length)),
                       .ids = hg_slice(text, length + (zero != NULL), text.length)};

    people->key.count = 0;
    hg_poll();
    if (!hg_author_key(people->arena, &people->key, signer.name, people->assembly->facts.author_match))
        return HG_NONE;
    signer.key = hg_buffer_text(&people->key);

    HgIdentity known =
        people->identities ? hg_identify(people->identities, signer) : (HgIdentity){HG_NONE, HG_NONE};

    if (known.author == HG_NONE)
        known.author = number_author(people, signer);
    if (known.signature == HG_NONE)
        known.signature = hg_spelling(&people->names, known.author, signer.name);
    if (known.signature == people->signature_authors.count)
    {
        hg_push(people->arena, &people->signature_authors, known.author);
        hg_strings_add(people->arena, &people->signatures, signer.name);
    }
    if (people->identities)
        hg_note_identity(people->identities, signer, known);
    return 1 + known.signature;
}

/* In bytewise order, since a table of authorships has no order of its own. */
static void
sort_byline(People *people, const HgOrderedPaper *paper)
{
    const HgReading *reading = &people->assembly->intake.readings[paper->reading];

    people->byline.count = 0;
    for (uint32_t at = paper->read.signers.first; at < paper->read.signers.end; at++)
    {
        uint32_t id = people->pool.ids[paper->reading][reading->signers.items[at]];

        hg_push(people->arena, &people->byline, (HgKeyed){people->pool.ranks[id], id});
    }
    hg_sort_keyed(people->arena, people->byline.items, people->byline.count);
}

static void
list_authors(People *people, uint32_t paper)
{
    HgArena *arena = people->assembly->arena;

    sort_byline(people, &people->assembly->papers[paper]);
    for (size_t i = 0; i < people->byline.count; i++)
    {
        uint32_t id = people->byline.items[i].id;
        uint32_t *number = &people->pool.numbers[id];

        if (*number == 0)
            *number = number_signature(people, hg_strings_get(&people->pool.texts.strings, id));
        if (*number == HG_NONE || people->names.spellings.items[*number - 1].seen_in == paper + 1)
            continue;

        uint32_t author = people->signature_authors.items[*number - 1];

        hg_push(arena, &people->paper_signatures.items, *number - 1);
        hg_count_spelling(&people->names, *number - 1, paper);
        if (people->seen_in.items[author] != paper + 1)
            hg_push(arena, &people->paper_authors.items, author);
        people->seen_in.items[author] = paper + 1;
    }
    hg_end_list(arena, &people->paper_signatures);
    hg_end_list(arena, &people->paper_authors);
}

static void
list_venue(People *people, const HgOrderedPaper *paper)
{
    HgAssembly *assembly = people->assembly;

    people->key.count = 0;
    if (paper->read.venue != HG_NONE)
        hg_fold(people->arena, &people->key,
                hg_strings_get(&assembly->intake.readings[paper->reading].venues.strings, paper->read.venue));
    if (people->key.count)
        hg_push(assembly->arena, &people->paper_venues.items,
                hg_intern(people->arena, &people->venues, hg_buffer_text(&people->key)));
    hg_end_list(assembly->arena, &people->paper_venues);
}

static void
put_sections(People *people)
{
    HgAssembly *assembly = people->assembly;

    hg_put_keys(assembly, HG_AUTHOR, &people->authors.strings);
    hg_put_names(assembly, HG_AUTHOR, &people->names);
    hg_put_strings(assembly, HG_VENUE_KEYS, &people->venues.strings);
    hg_put_strings(assembly, HG_SIGNATURE_KEYS, &people->signatures);
    hg_put_copy(assembly, HG_SIGNATURE_AUTHORS, people->signature_authors.items,
                people->signature_authors.count * sizeof(uint32_t));
    hg_put_lists(assembly, HG_PAPER_SIGNATURES, &people->paper_signatures);
    hg_put_lists(assembly, HG_PAPER_AUTHORS, &people->paper_authors);
    hg_put_lists(assembly, HG_PAPER_VENUES, &people->paper_venues);
}

void
hg_number_people(HgAssembly *assembly)
{
    HgArena *arena = hg_arena_create(assembly->scratch);
    People people = {.assembly = assembly,
                     .arena = arena,
                     .pool = pool_signatures(arena, &assembly->intake),
                     .names.arena = arena,
                     .paper_signatures = hg_lists_writer(assembly->arena),
                     .paper_authors = hg_lists_writer(assembly->arena),
                     .paper_venues = hg_lists_writer(assembly->arena)};
    HgText signatures = hg_buffer_text(&people.pool.texts.strings.bytes);

    if (signatures.length && memchr(signatures.bytes, '\0', signatures.length))
        people.identities = hg_identities(arena);
    for (uint32_t row = 0; row < assembly->year_count; row++)
    {
        HgRange papers = hg_papers_of_row(assembly, row);
        uint32_t *count = assembly->years[row].count;

        for (uint32_t paper = papers.first; paper < papers.end; paper++)
        {
            hg_poll();
            list_authors(&people, paper);
            list_venue(&people, &assembly->papers[paper]);
        }
        hg_end_year_of_names(&people.names, assembly, row);
        count[HG_AUTHOR] = hg_strings_count(&people.authors.strings);
        count[HG_SIGNATURE] = hg_strings_count(&people.signatures);
        count[HG_VENUE] = hg_strings_count(&people.venues.strings);
    }
    put_sections(&people);
    hg_arena_destroy(arena);
}
