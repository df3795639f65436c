"""Know a page that stands in for the one asked for: a captcha, a login wall, an error or a script's shell."""

import re

from lxml.html import HtmlElement

from crawler.outcomes import Reason
from crawler.reading.layout import is_named_aside

MAX_NOTICE = 300
"""Characters outside links. A page with more has something of its own to say, whatever it mentions."""
MAX_REST = 60
"""Characters of the extracted text beside the notice itself."""
MAX_HEADLINES = 5
"""With more linked headlines, a page with a login box or an apology is still a list."""
MAX_SHELL = 40

_TITLES = {
    Reason.CAPTCHA: r"(?:安全|人机|人機|访问|滑动|滑块)(?:验证|驗證)|验证码|驗證碼|"
    r"just a moment|captcha|attention required",
    Reason.LOGIN: r"(?:用户|用戶|会员|會員|账号|系统|请先?|請先?)?登[录錄入陆]|统一身份认证|log ?in|sign ?in",
    Reason.SOFT_404: r"404(?:错误|页面)?|(?:404)? ?(?:page )?not found|出错[了啦]|[错錯][误誤](?:提示|[页頁]面)",
}
_NOTICES = {
    Reason.CAPTCHA: r"[请請].{0,6}(?:[输輸]入|完成|通[过過]).{0,10}[验驗][证證]|[拖滑][动動].{0,6}滑[块塊]|"
    r"不是[机機]器人|您的?.{0,8}(?:[访訪][问問]|[请請]求)[过過][于於][频頻]繁|(?:are|you're) (?:a )?human|"
    r"checking your browser",
    Reason.LOGIN: r"[请請]您?先?登[录錄入陆]|"
    r"登[录錄入陆][后後](?:才能|方可|即可|可以?|[继繼][续續])?(?:查看|[阅閱][读讀]|[访訪][问問]|[浏瀏][览覽])|"
    r"您.{0,6}(?:未|[没沒]有|需要)登[录錄入陆]|(?:log|sign) ?in to (?:continue|read|view)",
    Reason.SOFT_404: r"(?:[页頁]面|[网網][页頁]|文章|[内內]容|稿件|信息)(?:可能|已[经經]?|被|并|暂时)*"
    r"(?:不存在|未找到|[没沒]有?找到|找不到|不[见見]了|[删刪]除|走[丢丟]|[丢丟]失|下[线線])|"
    r"(?:找不到|未找到|[无無]法找到|[没沒]有找到).{0,8}(?:[页頁]面|[网網][页頁])|page (?:was )?not found|404 not found",
}
_TITLE_PATTERNS = {reason: re.compile(pattern, re.IGNORECASE) for reason, pattern in _TITLES.items()}
_NOTICE_PATTERNS = {reason: re.compile(pattern, re.IGNORECASE) for reason, pattern in _NOTICES.items()}
_TO_THE_READER = re.compile(r"[您你]|抱歉|[对對]不起|[请請]")
_NEEDS_SCRIPT = re.compile(
    r"(?:[启啟开開]用|[开開][启啟]|支持|enable|without|requires?).{0,6}javascript", re.IGNORECASE
)
_SHOWN = "//body//text()[normalize-space()][not(parent::script or ancestor::a or ancestor::noscript)]"
_EMPTY = "(//div | //ul | //tbody | //main | //article)[not(normalize-space())][not(.//img | .//video | .//iframe)]"
_CONTENT_BOX = re.compile(r"list|news|article|detail|content|zoom|\b(?:app|root)\b", re.IGNORECASE)
_WIDGET = "//*[contains(@class, 'captcha') or contains(@id, 'captcha') or contains(@src, 'captcha')]"


def obstacle(tree: HtmlElement, title: str, text: str, *, is_prose: bool) -> Reason | None:
    """`is_prose` says that the text would pass for an article, so that it takes more to overrule."""
    if len(text) > MAX_NOTICE and is_prose:
        return None
    shown = "\n".join(piece.strip() for piece in tree.xpath(_SHOWN))
    for reason, pattern in _TITLE_PATTERNS.items():
        notice = _NOTICE_PATTERNS[reason]
        named = pattern.fullmatch(title.strip("！!.…。 ")) or (len(title) <= 16 and notice.search(title))
        if named and (not is_prose or (notice.search(shown) and _TO_THE_READER.search(text))):
            return reason
    link_texts = [link.text_content().strip() for link in tree.iterfind(".//a[@href]")]
    if len(shown) > MAX_NOTICE or sum(len(link_text) >= 8 for link_text in link_texts) > MAX_HEADLINES:
        return None
    has_password = bool(tree.xpath("//input[@type='password']"))
    for reason, notice in _NOTICE_PATTERNS.items():
        if reason is Reason.CAPTCHA and has_password:  # a login form may ask for a code too
            continue
        if _tells(notice, text) if is_prose else notice.search(shown):
            return reason
    if is_prose:
        return None
    if has_password:
        return Reason.LOGIN
    if tree.xpath(_WIDGET):
        return Reason.CAPTCHA
    return Reason.SCRIPTED if _is_shell(tree, shown, link_texts) else None


def is_template(tree: HtmlElement) -> bool:
    """Tell whether the page holds the directives that Vue or Angular replace with its content."""
    return bool(tree.xpath("//@v-for | //@v-html | //@ng-repeat | //@ng-bind-html"))


def awaits_script(tree: HtmlElement) -> bool:
    """Tell whether a page that shows no entries and no article has an empty box for a script to put them in.

    So does one whose entries lead on only by their click handlers.
    """
    if tree.find(".//script") is None:
        return False
    headlines = [item for item in tree.xpath("//*[@onclick]") if len(item.text_content().strip()) >= 10]
    return (
        is_template(tree)
        or len(headlines) >= MAX_HEADLINES
        or any(
            _CONTENT_BOX.search(f"{box.get('id', '')} {box.get('class', '')}") and not is_named_aside(box)
            for box in tree.xpath(_EMPTY)
        )
    )


def _tells(notice: re.Pattern[str], text: str) -> bool:
    """Whether the text opens by telling its reader so, and says little else. A report is in the third person."""
    first, _, rest = text.partition("\n")
    opening = first.partition("。")[0]
    found = notice.search(opening)
    return bool(found and found.start() <= 25 and _TO_THE_READER.search(opening) and len(rest) <= MAX_REST)


def _is_shell(tree: HtmlElement, shown: str, link_texts: list[str]) -> bool:
    if not tree.xpath("//script") or tree.xpath("//frame | //meta[@http-equiv='refresh']"):
        return False
    warning = " ".join(tree.xpath("//noscript//text()")) + shown
    return bool(_NEEDS_SCRIPT.search(warning)) or (
        len(shown) <= MAX_SHELL and len(link_texts) < MAX_HEADLINES
    )
