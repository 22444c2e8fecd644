/* Random walks against their exact chances on a small graph. */
#include "core/train/walks.h"

#include "fixtures.h"

#define WALKS 200000

/* Terms, then authors. The papers are {Y, A, B; ANN, BOB}, {Y; ANN}, {C; ANN} and {D}. */
enum
{
    Y,
    A,
    B,
    C,
    D,
    ANN,
    BOB,
    NODES
};

static const HgLists members = {(uint32_t[]){0, 3, 5, 6, 7, 8, 9, 10, 10},
                                (uint32_t[]){Y, A, B, ANN, BOB, Y, ANN, C, ANN, D}};

/* `visits` is the expected number of times that a walk reaches each term, beyond its start. */
static void
check_visits(uint32_t start, HgWalkOptions options, const double *visits)
{
    HgArena *arena = hg_arena_create(NULL);
    HgHypergraph graph = {ANN, hg_invert(arena, members, (HgRange){0, 8}, NODES), members};
    HgTokenText text = hg_token_text(arena, ANN, NULL);

    options.starts = (HgIds){&start, 1};
    options.walks = WALKS;
    hg_add_walks(&graph, &options, &text);
    assert_int_equal(hg_load_part(&text, 0), WALKS);
    for (uint32_t term = Y; term < ANN; term++)
        assert_float_equal(((float) text.frequencies[term] / WALKS - (term == start)), visits[term], 0.005);
    hg_arena_destroy(arena);
}

static void
alpha_is_the_odds_of_a_term(void **state)
{
    check_visits(A, (HgWalkOptions){.length = 2, .alpha = 1}, (double[]){0.25, 0, 0.25, 0, 0});
    check_visits(A, (HgWalkOptions){.length = 2, .alpha = 3}, (double[]){0.375, 0, 0.375, 0, 0});
    check_visits(A, (HgWalkOptions){.length = 2, .alpha = 0}, (double[]){0, 0, 0, 0, 0});
}

/* Half of Y's steps go through the paper in which it is the only term. */
static void
a_paper_without_another_term_leads_to_an_author(void **state)
{
    check_visits(Y, (HgWalkOptions){.length = 2, .alpha = 1e15}, (double[]){0, 0.25, 0.25, 0, 0});
}

/* From C to ANN, and on through one of her three papers. */
static void
alternating_walks_pass_through_an_author(void **state)
{
    check_visits(C, (HgWalkOptions){.length = 3, .alternate = true},
                 (double[]){4.0 / 9, 1.0 / 9, 1.0 / 9, 1.0 / 3, 0});
    check_visits(A, (HgWalkOptions){.length = 2, .alpha = 9, .alternate = true}, (double[]){0, 0, 0, 0, 0});
}

static void
a_lone_node_goes_nowhere(void **state)
{
    check_visits(D, (HgWalkOptions){.length = 5, .alpha = 1}, (double[]){0, 0, 0, 0, 0});
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_is_the_odds_of_a_term),
        cmocka_unit_test(a_paper_without_another_term_leads_to_an_author),
        cmocka_unit_test(alternating_walks_pass_through_an_author),
        cmocka_unit_test(a_lone_node_goes_nowhere),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
