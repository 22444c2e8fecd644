/* Whether a paper is about something that it mentions, or has it as background. */
#ifndef HG_ROLES_H
#define HG_ROLES_H

#include "core/base/options.h"
#include "core/search/property.h"

/* Of the rule, whose verdicts are stored. */
#define HG_ROLES_VERSION 1

/* The bits of a role. A mention without HG_SUBJECT is background. */
enum
{
    HG_SUBJECT = 1,
    HG_TITLED = 2
};

/* What makes a discovery: a paper about both sides, or any paper that mentions both. */
typedef enum HgLinkRule
{
    HG_SUBJECT_LINKS,
    HG_ANY_LINKS
} HgLinkRule;

extern const HgOption hg_links_option;

/* One role for each item of hg_paper_lists(cut, HG_ENTITY, ...), at the same index. Main thread only. */
extern const uint8_t *hg_entity_roles(HgArena *scratch, const HgCut *cut);

/* The property's role in each of the papers, which must mention it. Main thread only. */
extern uint8_t *hg_property_roles(HgArena *arena, const HgCut *cut, const HgProperty *property, HgIds papers);

/* Those of the papers that are about the property. */
extern HgIds hg_papers_about(HgArena *arena, const HgCut *cut, const HgProperty *property, HgIds papers);

#endif
