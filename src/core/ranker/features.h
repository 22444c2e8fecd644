/* What the ranker knows about a pair. docs/ranker.md defines each feature. */
#ifndef HG_FEATURES_H
#define HG_FEATURES_H

// clang-format off
/* Each with its fixed weight: where the fit starts, and what stands in for it when there is no past. */
#define HG_FEATURES(row) \
    /* Of the entity. */ \
    row(papers, 0.1) \
    row(activity, 0.1) \
    row(latest_activity, -0.1) \
    row(own_activity, 0.1) \
    row(teams, 0.35) \
    row(age, -0.05) \
    row(company, -0.05) \
    row(company_activity, -0.1) \
    row(rising_words, 3) \
    row(lasting_words, 2) \
    row(mainstream_words, 0.5) \
    row(elements, -0.05) \
    row(nonstoichiometric, -0.15) \
    /* Of the property. */ \
    row(property_share, 0.75) \
    row(property_growth, -0.05) \
    row(property_links, 0.15) \
    row(property_new_links, 0.1) \
    /* Of the pair. */ \
    row(topic, 0.03) \
    row(near_topic, 0.15) \
    row(on_topic, 0.25) \
    row(author_taste, 0.05) \
    row(co_mentions, 0.07) \
    row(similar_entities, 0.12) \
    row(similar_links, 0.2) \
    row(implied_link, 0.1) \
    /* In the order of HgLikeness. */ \
    row(same_element, 0.05) \
    row(same_element_pair, 0.03) \
    row(one_element_apart, 0.05) \
    row(substitution, 0.03) \
    row(same_columns, 0.15)
// clang-format on

#define HG_FIXED_INTERCEPT 1.5

#define HG_DECLARE_FEATURE(name, weight) HG_F_##name,

typedef enum HgFeature
{
    HG_FEATURES(HG_DECLARE_FEATURE) HG_FEATURE_COUNT
} HgFeature;

#define HG_ENTITY_FEATURES HG_F_property_share
#define HG_FIRST_PAIR_FEATURE HG_F_topic

#endif
