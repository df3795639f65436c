from benchmarks.focused_crawl import SMALL_BUDGET, NewsSite, overlapping


def test_best_first_gathers_half_as_much_again_on_topic(labelled):
    site = NewsSite(labelled("news").answers)
    hardest = "健康"
    assert site.on_topic(hardest, "best-first") >= 1.5 * site.on_topic(hardest, "breadth")


def test_it_does_so_among_ten_overlapping_classes_on_a_small_budget(labelled):
    site = overlapping(labelled("abstracts").answers)
    best, breadth = (
        sum(site.on_topic(name, strategy, SMALL_BUDGET) for name in list(site.classes)[:3])
        for strategy in ("best-first", "breadth")
    )
    assert best >= 1.5 * breadth
