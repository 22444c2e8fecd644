/* Sorting and searching. */
#include "core/base/sort.h"

#include "fixtures.h"

static void
sorting_is_ordered_and_stable(void **state)
{
    static const uint64_t masks[] = {0, 1, 0xFF00, 0x8000000000000001U, 0x0101010101010101U, UINT64_MAX};
    uint64_t seed = 1;

    for (uint32_t trial = 0; trial < 600; trial++)
    {
        uint32_t count = trial < 400 ? trial / 4 : hg_random_below(&seed, 5000);
        uint64_t *keys = hg_new(*state, uint64_t, count);
        HgKeyed *items = hg_new(*state, HgKeyed, count);

        for (uint32_t i = 0; i < count; i++)
            items[i] = (HgKeyed){keys[i] = hg_random(&seed) & masks[trial % HG_LENGTH(masks)], i};
        hg_sort_keyed(*state, items, count);
        for (uint32_t i = 0; i < count; i++)
            assert_true(items[i].key == keys[items[i].id]);
        for (uint32_t i = 1; i < count; i++)
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].id < items[i].id));
    }
}

static void
sorted_ids_are_the_set_that_went_in(void **state)
{
    uint64_t seed = 2;

    for (uint32_t count = 0; count < 300; count++)
    {
        bool present[200] = {0};
        HgIdVec ids = {0};
        uint32_t below = 0;

        for (uint32_t i = 0; i < count; i++)
        {
            hg_push(*state, &ids, hg_random_below(&seed, HG_LENGTH(present)));
            present[ids.items[i]] = true;
        }
        hg_sort_unique(*state, &ids);
        for (uint32_t id = 0; id < HG_LENGTH(present); below += present[id++])
        {
            assert_int_equal(hg_lower_bound(hg_ids(&ids), id), below);
            assert_int_equal(hg_ids_between(hg_ids(&ids), id, id + 1).count, present[id]);
        }
        assert_int_equal(ids.count, below);
    }
}

static void
higher_scores_get_lower_keys(void **state)
{
    const double scores[] = {INFINITY, 1e300, 1, 5e-324, 0, -5e-324, -1, -1e300, -INFINITY, NAN};

    for (size_t i = 1; i < HG_LENGTH(scores); i++)
        assert_true(hg_descending_key(scores[i - 1]) < hg_descending_key(scores[i]));
    assert_true(hg_descending_key(-0.0) == hg_descending_key(0));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        with_arena(sorting_is_ordered_and_stable),
        with_arena(sorted_ids_are_the_set_that_went_in),
        with_arena(higher_scores_get_lower_keys),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
