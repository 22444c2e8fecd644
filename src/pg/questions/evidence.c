/* evidence. */
#include "pg/questions/ask.h"

#include "core/evidence/evidence.h"
#include "core/ranker/ranker.h"

/* evidence(corpus, entity, property, k, method, before, vectors, options) */
PG_FUNCTION_INFO_V1(hypgen_evidence);
Datum
hypgen_evidence(PG_FUNCTION_ARGS)
{
    static const char *const kinds[] = {[HG_NEAR_LINK] = "near_link",
                                        [HG_BRIDGING_AUTHOR] = "author",
                                        [HG_LINKING_TERM] = "term",
                                        [HG_SIMILAR_ENTITY] = "entity",
                                        [HG_FEATURE] = "feature"};
    HgpgRows *rows = hgpg_rows(fcinfo);
    uint32_t k = hgpg_k_arg(fcinfo, 3);
    HgpgAsk ask = hgpg_ask(fcinfo, 4, 5, hg_evidence_options);
    HgQuestion question;

    if (!hgpg_pair(fcinfo, &ask, &question))
        return (Datum) 0;

    HgEvidenceList evidence = hg_evidence(&question, question.entity, k);

    if (hg_is_learnt(ask.method))
        hg_add_features(&question, question.entity, k, &evidence);
    for (size_t i = 0; i < evidence.count; i++)
    {
        const HgEvidence *row = &evidence.items[i];

        hgpg_put_text(rows, hg_text(kinds[row->kind]));
        hgpg_put_text(rows, row->item);
        hgpg_put_float8(rows, row->weight);
        hgpg_put_papers(rows, &ask.cut, row->entity_papers);
        hgpg_put_papers(rows, &ask.cut, row->property_papers);
        hgpg_put_text(rows, row->name);
    }
    return (Datum) 0;
}
