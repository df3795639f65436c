"""Which columns are lists, and what their cells fall into."""

import pytest

from citu.model.lists import Listing, are_posts, hashtags

LISTS = [
    (
        "作者",
        ["张三;李四", "王五；张三", "赵六、钱七", "孙八;"],
        ["张三", "李四", "王五", "赵六", "钱七", "孙八"],
    ),
    ("作者", ["张三;李四、王五"], ["张三", "李四", "王五"]),
    ("作者", ["张三,李四", "王五，张三"], ["张三", "李四", "王五"]),
    ("Author-作者", ["张三;;李四;;", "王五;"], ["张三", "李四", "王五"]),
    ("AU", ["Smith, J.; Lee, K.", "Lee, K."], ["Smith, J.", "Lee, K."]),
    ("author", ["Smith, J.", "Lee, K."], ["Smith, J.", "Lee, K."]),
    ("甲", ["张三、李四", "王五、欧阳六"], ["张三", "李四", "王五", "欧阳六"]),
    ("乙", ["东山大学；西湖研究所", "南海水产公司"], ["东山大学", "西湖研究所", "南海水产公司"]),
    ("丙", ["物流配送、售后服务", "售后服务、商品质量", "物流配送"], ["物流配送", "售后服务", "商品质量"]),
    ("机构", ["东山大学(甲;乙);西湖大学，杭州"], ["东山大学(甲;乙)", "西湖大学，杭州"]),
    ("机构", ["东山大学水文、水资源实验室;西湖大学"], ["东山大学水文、水资源实验室", "西湖大学"]),
    ("丁", ["#春运# #回家#", "#回家##抢票#"], ["春运", "回家", "抢票"]),
]
PROSE = [
    ("备注", ["送得很快；味道不错，下次再来。", "米饭、筷子都没给"]),
    ("备注", [f"第{n}批样品已经送检；结果另行通知" for n in range(20)]),
    ("备注", ["包装破损;客服说明天补发,还没到。", "太慢了;不推荐"]),
    ("意见", ["包装破损;客服不给退款", "少送一份;电话没人接"]),
    ("收货地址", ["东山省;西湖市", "东山省;南海市"]),
    ("note", ["It was late; the box was torn", "Good; we liked it"]),
    ("篇名", ["氮、磷对藻类的影响", "太湖、巢湖水质比较", "长江口鱼类调查"]),
    ("地址", ["东山市人民路1号、2号楼", "东山市人民路1号、3号楼", "西湖区解放路8号;后门"]),
    ("行业", ["农、林、牧、渔业", "交通运输、仓储和邮政业", "文化、体育和娱乐业", "制造业"]),
    ("期刊", ["人口、资源与环境", "湖泊科学", "生态学报"]),
    ("作者简介", ["张三，男，博士；研究水生生物", "李四，女；研究藻类、浮游动物"]),
    ("作者", ["本文由张三、李四整理。", "转载的文章；作者不详。"]),
    ("链接", ["http://a.example/x;id=1", "http://a.example/x;id=2"]),
]


@pytest.mark.parametrize(("name", "cells", "values"), LISTS)
def test_a_list_falls_into_its_values(name, cells, values):
    listing = Listing.of(name, cells)
    assert list(dict.fromkeys(value for cell in cells for value in listing.values(cell))) == values


@pytest.mark.parametrize(("name", "cells"), PROSE)
def test_prose_titles_and_addresses_stay_whole(name, cells):
    listing = Listing.of(name, cells)
    assert [listing.values(cell) for cell in cells] == [[cell] for cell in cells]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("#春运#今天#回家##春运#", ["春运", "回家"]),
        ("再见2019#你好，春天#", ["你好，春天"]),
        ("＃春运＃开始", ["春运"]),
        ("1#楼和2#楼停电，C#与F#", []),
        ("## 标题 ##\ncolor:#fff;border:#000", []),
    ],
)
def test_hashtags_are_told_from_other_uses_of_the_mark(text, tags):
    assert hashtags(text) == tags


def test_one_stray_hashtag_makes_no_column():
    assert are_posts(["#春运#"] + ["平常"] * 20)
    assert not are_posts(["#春运#"] + ["平常"] * 500)


def test_a_search_looks_in_people_and_keywords_but_not_in_places_or_institutions():
    assert Listing.of("成员", ["张三、李四", "王五"]).is_searched
    assert Listing.of("第一作者", ["张三"]).is_searched
    assert not Listing.of("城市", ["北京、上海", "广州"]).is_searched
    assert not Listing.of("作者单位", ["东山大学;西湖大学"]).is_searched
