/*
 * An id that has been seen decides: it keeps its first signature, so no later step can part its spellings.
 * Any other signer is the earliest bearer of a name that fits, the same given names before others that agree,
 * unless that author has another id of the same scheme. The scheme is what precedes the id's last colon or
 * slash, so "openalex:A1" and "openalex:A2" are two people, while "scopus:7" and a bare name may be either.
 */
#include "core/ingest/identities.h"

#include "core/names/author_name.h"
#include "core/names/authors.h"
#include "core/words/unicode.h"

/* Among more bearers of a name than this, a fit means little and the search costs much. */
#define CROWD 64

typedef struct Bearer
{
    HgIdentity identity;
    bool has_id;
    /* Among the identities' given names. */
    uint32_t given;
    /* The next with the same label, or HG_NONE. */
    uint32_t next;
} Bearer;

struct HgIdentities
{
    HgArena *arena;
    HgStringSet ids;
    HG_VEC(HgIdentity) of_id;
    /* Each is an author, then a scheme in which they have an id. */
    HgStringSet claims;
    /* Each is a key, alone or with given names. */
    HgStringSet labels;
    HgIdVec first_bearers;
    HG_VEC(Bearer) bearers;
    HgStringSet given_names;
    HgBuffer buffer;
};

HgIdentities *
hg_identities(HgArena *arena)
{
    return hg_boxed(arena, HgIdentities, {.arena = arena});
}

HgText
hg_next_author_id(HgText *ids)
{
    while (ids->length)
    {
        const char *space = memchr(ids->bytes, ' ', ids->length);
        HgText id = hg_slice(*ids, 0, space ? (size_t) (space - ids->bytes) : ids->length);

        *ids = hg_slice(*ids, id.length + (space != NULL), ids->length);
        if (hg_is_author_id(id))
            return id;
    }
    return *ids;
}

static HgText
claim(HgIdentities *work, uint32_t author, HgText id)
{
    while (id.length && id.bytes[id.length - 1] != ':' && id.bytes[id.length - 1] != '/')
        id.length--;
    work->buffer.count = 0;
    hg_append(work->arena, &work->buffer, (const char *) &author, sizeof author);
    hg_append(work->arena, &work->buffer, id.bytes, id.length);
    return hg_buffer_text(&work->buffer);
}

static bool
has_rival_id(HgIdentities *work, uint32_t author, HgText ids)
{
    for (HgText id; (id = hg_next_author_id(&ids)).length;)
        if (hg_string_set_find(&work->claims, claim(work, author, id)) != HG_NONE)
            return true;
    return false;
}

static uint32_t
number_given_names(HgIdentities *work, HgText name)
{
    work->buffer.count = 0;
    hg_given_names(work->arena, &work->buffer, name);
    return hg_intern(work->arena, &work->given_names, hg_buffer_text(&work->buffer));
}

/* Of those with this key and these given names, or with any if that is HG_NONE. */
static uint32_t
label_of(HgIdentities *work, HgText key, uint32_t given)
{
    work->buffer.count = 0;
    hg_append(work->arena, &work->buffer, (const char *) &given, sizeof given);
    hg_append(work->arena, &work->buffer, key.bytes, key.length);

    uint32_t label = hg_intern(work->arena, &work->labels, hg_buffer_text(&work->buffer));

    if (label == work->first_bearers.count)
        hg_push(work->arena, &work->first_bearers, HG_NONE);
    return label;
}

static const Bearer *
first_that_fits(HgIdentities *work, uint32_t label, uint32_t given, HgText ids)
{
    const HgStrings *names = &work->given_names.strings;

    for (uint32_t at = work->first_bearers.items[label]; at != HG_NONE; at = work->bearers.items[at].next)
    {
        const Bearer *bearer = &work->bearers.items[at];

        if (!has_rival_id(work, bearer->identity.author, ids) &&
            !hg_given_names_conflict(hg_strings_get(names, given), hg_strings_get(names, bearer->given)))
            return bearer;
    }
    return NULL;
}

HgIdentity
hg_identify(HgIdentities *identities, HgSigner signer)
{
    HgText ids = signer.ids;

    for (HgText id; (id = hg_next_author_id(&ids)).length;)
    {
        uint32_t known = hg_string_set_find(&identities->ids, id);

        if (known != HG_NONE)
            return identities->of_id.items[known];
    }

    uint32_t given = number_given_names(identities, signer.name);
    const Bearer *bearer =
        first_that_fits(identities, label_of(identities, signer.key, given), given, signer.ids);

    if (bearer && bearer->has_id)
        return bearer->identity;
    if (!bearer)
        bearer = first_that_fits(identities, label_of(identities, signer.key, HG_NONE), given, signer.ids);
    return (HgIdentity){bearer ? bearer->identity.author : HG_NONE, HG_NONE};
}

static void
add_bearer(HgIdentities *work, uint32_t label, Bearer bearer)
{
    hg_reserve(work->arena, &work->bearers, 1);

    uint32_t *link = &work->first_bearers.items[label];

    for (int count = 1; *link != HG_NONE; link = &work->bearers.items[*link].next, count++)
    {
        const Bearer *other = &work->bearers.items[*link];

        if (count == CROWD ||
            (other->identity.author == bearer.identity.author && other->given == bearer.given))
            return;
    }
    *link = (uint32_t) work->bearers.count;
    hg_push(work->arena, &work->bearers, bearer);
}

void
hg_note_identity(HgIdentities *identities, HgSigner signer, HgIdentity identity)
{
    Bearer bearer = {identity, false, number_given_names(identities, signer.name), HG_NONE};

    for (HgText id; (id = hg_next_author_id(&signer.ids)).length;)
    {
        bearer.has_id = true;
        hg_intern(identities->arena, &identities->claims, claim(identities, identity.author, id));
        if (hg_intern(identities->arena, &identities->ids, id) == identities->of_id.count)
            hg_push(identities->arena, &identities->of_id, identity);
    }
    add_bearer(identities, label_of(identities, signer.key, bearer.given), bearer);
    add_bearer(identities, label_of(identities, signer.key, HG_NONE), bearer);
}
