from benchmarks.focused_crawl import NewsSite


def test_best_first_gathers_half_as_much_again_on_topic(labelled):
    site = NewsSite(labelled("news").answers)
    hardest = "健康"
    assert site.on_topic(hardest, "best-first") >= 1.5 * site.on_topic(hardest, "breadth")
