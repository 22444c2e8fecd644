/*
 * All that the ranker knows about an entity and a property. The fit, the scores, the explanations and the
 * loops that compute them read this table, so a new signal needs a row, and a function if it takes more than
 * an expression. docs/ranker.md defines each.
 *
 * A row has a name; an expression in x; the c that makes the signal ln(value + c), or HG_PLAIN; the fixed
 * weight, where the fit starts and what stands in for it without a past; and what a high value means,
 * if that is a reason to give a reader.
 */
#ifndef HG_SIGNALS_H
#define HG_SIGNALS_H

#include <math.h>

#define HG_PLAIN (-1)

// clang-format off
/* entity_signals.c: x is an entity. The weight of `background` is never fitted: see fit.c. */
#define HG_ENTITY_SIGNALS(row) \
    row(papers, HG_MAX(x->docs.count, 1), 0, -0.05, "it is well known") \
    row(activity, x->activity, 0.05, 0.05, "much is being written about it") \
    row(age, age(x), 1, -0.2, "it has long been known") \
    row(title_share, title_share(x), 0, 0.15, "papers tend to name it in their titles") \
    row(background, fmaxf(-logf(title_share(x)), 0), HG_PLAIN, -1, NULL) \
    row(company_activity, company_activity(x), HG_PLAIN, -0.1, "it appears beside much-studied entities") \
    row(elements, hg_groups_of(x->study->groups, x->entity, HG_S_same_element).count, HG_PLAIN, -0.02, \
        "it has many elements") \
    row(nonstoichiometric, x->traits.nonstoichiometric, HG_PLAIN, -0.3, "its composition can be tuned")

/* entity_signals.c: x is a paper of the entity, and the values are summed. */
#define HG_MENTION_SIGNALS(row) \
    row(latest_activity, cube(x->weight), 0.3, -0.15, "it has very recent papers") \
    row(latest_titles, x->role & HG_TITLED ? cube(x->weight) : 0, 0.3, 0.1, "very recent titles name it") \
    row(subject_activity, x->role & HG_SUBJECT ? x->weight : 0, 0.05, 0.1, "many papers are about it") \
    row(own_activity, x->weight / x->entities, 0.05, 0.15, "it has papers to itself") \
    row(teams, x->weight * is_new_team(x), 0.1, 0.35, "new groups keep taking it up") \
    row(company, x->weight * (x->entities - 1), 1, 0.03, "it is often studied with other entities") \
    row(rising_words, reputation(x, RISING), HG_PLAIN, 1, "its papers are on rising topics") \
    row(lasting_words, reputation(x, LASTING), HG_PLAIN, 4, "newcomers like it went on to be studied") \
    row(mainstream_words, reputation(x, MAINSTREAM), HG_PLAIN, 0.5, "its papers are on mainstream topics")

/* lifts.c: x is the property. These are no reason to prefer one entity to another. */
#define HG_PROPERTY_SIGNALS(row) \
    row(property_share, x->share, 0, 0.7, NULL) \
    row(property_growth, (x->recent + 2) / (x->expected + 2), 0, 0.03, NULL) \
    row(property_links, (x->links + 1) / x->entities, 0, 0.15, NULL) \
    row(property_new_links, (x->new_links + 1) / x->entities, 0, 0.1, NULL) \
    row(property_spread, (x->links + 1) / (x->docs + 1), 0, 0.05, NULL) \
    row(property_coverage, (x->docs + 1) / (x->papers + 2), 0, -0.5, NULL)

/* pairs.c: x is a block of papers. An entity gets their weighted sum, or their mean if that is plain. */
#define HG_PAPER_SIGNALS(row) \
    row(topic, resemblances(x), HG_PLAIN, 0.12, "its papers read like the property's") \
    row(near_topic, soft_step(x, 1), 0.001, 0.12, NULL) \
    row(on_topic, soft_step(x, 3), 0.001, 0.2, "some of its papers are very close to the property's topic") \
    row(author_taste, mean_lifts(x, block->authors, USUAL_AUTHORS, pairs->lifts.author, 0), 0.1, 0.05, \
        "its authors also work on the property") \
    row(co_mentions, mean_lifts(x, block->entities, USUAL_ENTITIES, pairs->lifts.entity, 1), 0.1, 0.1, \
        "it is mentioned beside entities that were studied with the property")

/* pairs.c: x is the pair. The weight of `off_topic` is never fitted either. */
#define HG_PAIR_SIGNALS(row) \
    row(shared_papers, 4 * x->lift * (activity + 1) * property->share, 1, 0.3, \
        "it already shares recent papers with the property") \
    row(similar_entities, x->neighbor_lifts / (x->support.trust + 0.01F), 0.2, 0.3, \
        "similar entities are much studied with the property") \
    row(similar_links, x->neighbor_links / (x->support.breadth + 0.01F) / property->share, 0.2, 0.15, \
        "many similar entities have been studied with the property") \
    row(off_topic, fmaxf(0.5F - signals[HG_S_topic], 0) * logf(activity + 1), HG_PLAIN, -0.15, NULL) \
    row(implied_link, implied_link(x), 0.03, 0.25, \
        "entities that share its other topics tend to be studied with this one")

/* formula_groups.c: x is a formula that joins groups. The value is how far their mean lift is above 1. */
#define HG_FORMULA_SIGNALS(row) \
    row(same_element, join_elements(x), 1.1, 0.05, "its elements are common in the property's papers") \
    row(same_element_pair, join_pairs(x), 1.1, 0.03, \
        "materials with two of its elements have been studied with the property") \
    row(one_element_apart, join_subsets(x, x->elements, x->count), 1.1, 0.05, \
        "materials one element away have been studied with the property") \
    row(substitution, join_substitutions(x), 1.1, 0.1, \
        "with one element replaced, it has been studied with the property") \
    row(same_columns, join_columns(x), 1.1, 0.15, \
        "its analogues in the periodic table have been studied with the property")

#define HG_SIGNALS(row) \
    HG_ENTITY_SIGNALS(row) HG_MENTION_SIGNALS(row) HG_PROPERTY_SIGNALS(row) \
    HG_PAPER_SIGNALS(row) HG_PAIR_SIGNALS(row) HG_FORMULA_SIGNALS(row)
// clang-format on

#define HG_SIGNAL_ID(name, ...) HG_S_##name,
#define HG_PLUS_ONE(...) +1 // NOLINT(bugprone-macro-parentheses)

typedef enum HgSignal
{
    HG_SIGNALS(HG_SIGNAL_ID) HG_SIGNAL_COUNT,
    /* Those that do not depend on the property. */
    HG_STORED_SIGNALS = HG_ENTITY_SIGNALS(HG_PLUS_ONE) HG_MENTION_SIGNALS(HG_PLUS_ONE),
    HG_FIRST_PAPER_SIGNAL = HG_STORED_SIGNALS HG_PROPERTY_SIGNALS(HG_PLUS_ONE),
    HG_LIKENESSES = HG_FORMULA_SIGNALS(HG_PLUS_ONE),
    HG_FIRST_LIKENESS = HG_SIGNAL_COUNT - HG_LIKENESSES
} HgSignal;

/* Makes a row into a statement that sets its entry of the array `signals`. */
#define HG_SET_SIGNAL(name, value, c, ...)                                                                   \
    signals[HG_S_##name] = (c) == HG_PLAIN ? (float) (value) : logf((float) (value) + (float) (c));

#endif
