from citu import BuildSettings


def test_news_is_placed_in_regions_that_follow_its_classes(labelled):
    news = labelled("news")
    figures = news.score(news.mapped(BuildSettings(regions=news.classes)))
    assert figures["placed"] >= 0.99
    assert figures["region_ami"] >= 0.65
