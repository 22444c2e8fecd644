/* Tells who signed a paper, where some names come with ids. It knows only the signers noted so far. */
#ifndef HG_IDENTITIES_H
#define HG_IDENTITIES_H

#include "core/base/common.h"

typedef struct HgSigner
{
    HgText name;
    /* The name's author key. */
    HgText key;
    /* None or more, with spaces between them. */
    HgText ids;
} HgSigner;

/* Either may be HG_NONE: a known author may sign in a new way. */
typedef struct HgIdentity
{
    uint32_t author;
    uint32_t signature;
} HgIdentity;

typedef struct HgIdentities HgIdentities;

extern HgIdentities *hg_identities(HgArena *arena);
extern HgIdentity hg_identify(HgIdentities *identities, HgSigner signer);
extern void hg_note_identity(HgIdentities *identities, HgSigner signer, HgIdentity identity);

/* Takes the next id from a signer's, or returns an empty text. Words such as "NA" are none. */
extern HgText hg_next_author_id(HgText *ids);

#endif
