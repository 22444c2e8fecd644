#include "pg/train/open_vectors.h"

#include "core/base/sort.h"
#include "core/train/centroids.h"
#include "pg/arguments.h"
#include "pg/rows.h"
#include "pg/values.h"

/* author_vectors(corpus, vectors, before) */
PG_FUNCTION_INFO_V1(hypgen_author_vectors);
Datum
hypgen_author_vectors(PG_FUNCTION_ARGS)
{
    HgpgRows *rows = hgpg_rows(fcinfo);
    HgpgCall call = hgpg_begin(fcinfo);
    HgCut cut = hg_cut(call.corpus, hgpg_before_arg(fcinfo, 2));
    HgStoredModel *model =
        hg_use_model(call.arena, hgpg_vectors_arg(fcinfo, 1, &call), &cut, HG_WORD2VEC_MODEL, NULL);
    HgRange papers = hg_all_papers(&cut);
    uint32_t count = cut.count[HG_AUTHOR];
    HgCentroids centroids =
        hg_centroids(call.arena, model, &cut, papers, hg_paper_lists(&cut, HG_AUTHOR, papers), count);
    const uint32_t *ranks = hg_key_ranks(&cut, HG_AUTHOR);
    HgKeyed *authors = hg_new(call.arena, HgKeyed, count);

    for (uint32_t author = 0; author < count; author++)
        authors[author] = (HgKeyed){ranks[author], author};
    hg_sort_keyed(call.arena, authors, count);
    for (const HgKeyed *author = authors; author < authors + count; author++)
    {
        if (centroids.weights[author->id] == 0)
            continue;

        Datum vector = hgpg_number_array(FLOAT4OID, hg_matrix_row(&centroids.vectors, author->id),
                                         centroids.vectors.columns);

        hgpg_put_key_and_name(rows, &cut, HG_AUTHOR, author->id);
        hgpg_put(rows, vector);
        pfree(DatumGetPointer(vector));
    }
    return (Datum) 0;
}
