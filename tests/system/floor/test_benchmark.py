from tests.benchmarks.floor_load import ITEMS_A_ROUND, journal_items


def test_the_floors_benchmark_can_still_make_its_rounds():
    assert len(journal_items(3)) == 1 + 3 * ITEMS_A_ROUND
