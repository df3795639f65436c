"""A newspaper with bad days. Its pages go through the real reader into a real project, with no process."""

from functools import cache
from itertools import count

from citu import Project, crawling
from citu.crawling import updating
from citu.crawling.frontiers.revisits import Revisits
from citu.crawling.frontiers.stored import StoredFrontier
from citu.store import documents
from crawler import CrawlSettings, NoArticle, Page, Reason, Seed
from crawler.addresses.scope import Scope
from crawler.reading.article import read_page

ROOT = "http://paper.example.com"
TOPICS = (
    *("公交线路", "春耕生产", "小学招生", "夜间门诊", "老旧小区改造", "河道治理", "图书馆开放"),
    *("消防演练", "养老食堂", "招商引资", "垃圾分类", "社保缴费", "冬季供暖"),
)
BUSY = (
    "很抱歉，当前访问人数较多，服务器繁忙，暂时无法处理您的请求，请稍后刷新页面重试。如问题持续"
    "存在，请联系网站管理员，感谢您的理解与支持。"
)
WITHDRAWN = (
    "该内容已被发布者删除。此内容因违规无法查看，接相关投诉，此内容违反相关管理规定，具体情况可"
    "查看平台的运营规范与详细说明。"
)
FIREWALL = (
    "您的请求带有不合法参数，已被网站管理员设置拦截！可能原因：您提交的内容包含危险的攻击请求。"
    "如何解决：检查提交内容；如网站托管，请联系空间提供商；普通网站访客，请联系网站管理员。"
)
PAYWALL = "本文为付费内容，订阅会员后可继续阅读剩余部分。"
FOOTER = "河西在线每天清晨更新，欢迎读者拨打热线提供身边的新闻线索。"
REQUESTS = count(1000)
_read = cache(read_page)  # most pages are the same in every test


def title(n):
    return f"全市{TOPICS[n]}工作全面启动"


def lines(n):
    return [
        f"记者从有关部门获悉，今年全市{TOPICS[n]}工作已经全面启动，"
        f"共安排专项资金{(n + 3) * 70}万元，覆盖{n + 4}个街道和乡镇。",
        f"据介绍，{TOPICS[n]}是今年的民生实事之一，各区将按月公布{TOPICS[n]}进展，接受群众监督。",
        f"下一步，有关部门将总结{TOPICS[n]}试点经验，完善长效机制，力争年底前完成{TOPICS[n]}全部任务。",
    ]


def page(title, *lines, after=""):
    return f"<title>{title}</title><h1>{title}</h1><div>{''.join(f'<p>{line}</p>' for line in lines)}</div>{after}"


def front(numbers, name=title):
    return "<title>新闻</title><ul>" + "".join(f'<li><a href="/a/{n}">{name(n)}</a></li>' for n in numbers)


def rewritten(n):
    return page(
        title(n),
        *lines(n)[:2],
        f"另据了解，各街道和乡镇的{TOPICS[n]}专项资金已经拨付到位，群众可以到社区服务中心查询明细。",
    )


MENU = "".join(f'<a href="/c/{n}">栏目</a><a href="/">频道{"甲乙丙丁戊"[n]}</a>' for n in range(5))
NOTICES = {
    "busy": lambda n: page("温馨提示", BUSY),
    "long": lambda n: page("网站防火墙", FIREWALL * 2, BUSY * 2, WITHDRAWN),
    "numbered": lambda n: page(
        "网站防火墙", FIREWALL, f"请求编号：{next(REQUESTS)}ab，地址 /a/{n}，请记下。"
    ),
    "short": lambda n: page("系统维护中", "请稍后再来。"),
    "with a menu": lambda n: page("系统维护中", "请稍后再来。", after=MENU),
    "redirected": lambda n: ("/notice", page("温馨提示", BUSY)),
}
UNDER_THE_TITLE = {
    "withdrawn": lambda n: page(title(n), WITHDRAWN),
    "blocked": lambda n: page(title(n), FIREWALL, f"请求编号：{next(REQUESTS)}。"),
    "teaser": lambda n: page(title(n), lines(n)[0], PAYWALL),
    "bare teaser": lambda n: page(title(n), lines(n)[0]),
    "long teaser": lambda n: page(title(n), *lines(n)[:2], PAYWALL),
}
OUTAGES = {
    "not found": lambda n: None,
    "to the front": lambda n: ("/", front(range(12))),
    "to an article": lambda n: ("/a/0", page(title(0), *lines(0))),
    "one article": lambda n: page(title(0), *lines(0)),
    "shuffled": lambda n: page(title(n + 1), f"{TOPICS[n + 1]}：{FIREWALL}"),
}


class Paper:
    """A site of articles, and a project that reads it. A page is HTML, a (path, HTML) redirect or None."""

    def __init__(self, folder, database):
        self.project, self.database = Project(folder), database
        self.publish(12)

    def publish(self, articles, *footer, name=title):
        self.pages = {f"/a/{n}": page(title(n), *lines(n), *footer) for n in range(articles)}
        self.pages["/"] = front(range(articles), name)

    def spoil(self, notice, numbers):
        self.pages |= {f"/a/{n}": notice(n) for n in numbers}

    def crawl(self, *paths, visits=99, **settings):
        frontier = StoredFrontier(self.database)
        frontier.sow([Seed.parse(ROOT + path) for path in paths or ["/"]], CrawlSettings(**settings))
        self._run(frontier, visits, settings.get("depth"))

    def update(self, visits=99, accept=False):
        if accept:
            self.database.execute("UPDATE seeds SET accepting = 1")
        is_whole = self._run(Revisits(self.database, 99), visits, None)
        report = updating.report(self.database)
        if is_whole:
            updating.close(self.database)
        return report

    def _run(self, frontier, visits, depth):
        scope = Scope([Seed.parse(ROOT)])
        for _ in range(visits):
            if not (visit := frontier.next("paper.example.com", depth, ())):
                frontier.conclude()
                return True
            path = visit.link.url.removeprefix(ROOT)
            answer = self.pages.get(path)
            path, html = answer if isinstance(answer, tuple) else (path, answer)
            content, links = (
                _read(html.encode(), ROOT + path)[:2] if html else (NoArticle(Reason.NOT_FOUND), {})
            )
            frontier.finish(
                visit, Page(scope.link(ROOT + path), content, tuple(map(scope.link, links, links.values())))
            )
        return False

    @property
    def documents(self):
        return {d.url.removeprefix(ROOT): d for _, d in documents.read_all(self.database)}

    @property
    def texts(self):
        return {path: document.text for path, document in self.documents.items() if not document.vanished}

    @property
    def unfinished(self):
        return [message.code.removeprefix("crawl.") for message in crawling.unfinished(self.database)]

    @property
    def versions(self):
        return [text for (text,) in self.database.execute("SELECT text FROM versions")]


def written(articles):
    return {f"/a/{n}": "\n".join(lines(n)) for n in range(articles)}


def news(report):
    return len(report.added), len(report.changed), len(report.vanished), report.unchecked
