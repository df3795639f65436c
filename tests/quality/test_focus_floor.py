from benchmarks.focused_crawl import NewsSite


def test_best_first_gathers_half_as_much_again_on_topic(labelled):
    site = NewsSite(labelled("news").answers)
    assert site.on_topic("科技", "best-first") >= 1.5 * site.on_topic("科技", "breadth")
