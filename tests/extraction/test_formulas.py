import pytest

from extraction.text.formulas import is_formula, says_nothing

NON_ANSWERS = (
    "无 無。 没有 暂无意见 暂时没有其他建议 不知道 不太清楚 （空） 没什么想说的 挺好的 好 说不上来 没啥 同上 想不到 "
    "N/A none 。。。 111 / 转发微博 此用户没有填写评价 无，谢谢 无所谓 不予评价 系统默认好评 没想好"
)
ANSWERS = (
    "没有停车位 不好 不行 还没到 没来 有问题 没给筷子 好吃 好慢 无人机 空调 行李 不知道怎么退款 Nokia 太贵"
)


@pytest.mark.parametrize("text", NON_ANSWERS.split())
def test_a_text_that_only_declines_says_nothing(text):
    assert says_nothing(f"\n{text}")


@pytest.mark.parametrize("text", ANSWERS.split())
def test_a_short_answer_says_something(text):
    assert not says_nothing(f"\n{text}")


def test_a_formula_is_made_of_framing_words_alone():
    assert all(map(is_formula, ["影响因素", "研究进展", "现状与对策", "尊敬的领导", "同比"]))
    assert not any(map(is_formula, ["水质分析", "研究生", "环境影响", "关系数据库", ""]))


def test_a_repost_without_a_word_of_its_own_says_nothing():
    assert says_nothing("\n//@北窗客:转发微博[泪]") and says_nothing("\n@北窗客@南山客")
    assert not says_nothing("\n//@北窗客:口罩到货了")
