// What Python says, in Chinese. A key is the English message with {} for each value; {1} is the first value.
import { FILE_MESSAGES } from "./gather/file-messages.js";

const SAVE_PAGES = "请用浏览器保存页面，再用 `citu add` 导入。";

export const CHINESE_MESSAGES = {
  ...FILE_MESSAGES,

  // The steps of a job
  "Reading documents": "正在读取文档",
  "Finding key phrases": "正在提取关键短语",
  "Embedding documents": "正在计算文档向量",
  "Drawing the map": "正在绘制地图",
  Saving: "正在保存",
  "Waiting for another build": "正在等待另一次绘图结束",

  // Reasons to skip a page
  "a list of links": "链接列表",
  "too little text": "文字太少",
  "no Chinese text": "没有中文",
  "needs JavaScript": "需要 JavaScript",
  "needs a login": "需要登录",
  "asks for a captcha": "要求输入验证码",
  "says that the page is not found": "页面提示内容不存在",
  "a scanned file without text": "没有文字的扫描件",
  "a file locked with a password": "文件有密码保护",
  "a file in Word's old format": "旧版 Word 格式",
  "not a web page": "不是网页",
  "could not be read": "无法读取",
  "too large": "过大",
  "forbidden by robots.txt": "robots.txt 禁止抓取",
  "redirects to another site": "跳转到其他网站",
  "too many redirects": "跳转次数过多",
  "endless calendar or parameter loop": "无穷的日历或参数循环",
  "at a private address": "位于内网地址",
  "page not found": "页面不存在",
  "refused by the site": "被网站拒绝",
  "site busy or failing": "网站繁忙或出错",
  "host name not found": "找不到主机名",
  "site unreachable": "无法连接网站",
  "no answer in time": "响应超时",
  "no trusted secure connection": "没有可信的安全连接",

  // Advice on a site
  "The pages of {} hold too little text. If it needs JavaScript, save its pages from a browser and use `citu add`.": `{1} 的页面文字太少。如果它需要 JavaScript，${SAVE_PAGES}`,
  "{} draws its pages with JavaScript. Start from its sitemap or feed, or save its pages from a browser and use `citu add`.": `{1} 用 JavaScript 生成页面。可从它的站点地图或订阅源开始；否则${SAVE_PAGES}`,
  "{} needs a login. If you have one, save its pages from a browser and use `citu add`.": `{1} 需要登录。如果你有账号，${SAVE_PAGES}`,
  "{} asks for a captcha. Try again later with a longer --delay, or save its pages from a browser and use `citu add`.": `{1} 要求输入验证码。可稍后加大 --delay 重试；否则${SAVE_PAGES}`,
  "{} refuses the crawler ({}). If you have access, save its pages from a browser and use `citu add`.": `{1} 拒绝抓取（{2}）。如果你能访问，${SAVE_PAGES}`,
  "{} says that the page is not found. Check the address in a browser.":
    "{1} 提示页面不存在。请在浏览器中核对地址。",
  "{} is a scan without text. Run it through text recognition (OCR) and use `citu add`.":
    "{1} 是没有文字的扫描件。请先做文字识别（OCR），再用 `citu add` 导入。",
  "{} is locked with a password. Save a copy without one and use `citu add`.":
    "{1} 有密码保护。请另存一份无密码的副本，再用 `citu add` 导入。",
  "{} is in Word's old format. Save it as .docx and use `citu add`.":
    "{1} 是旧版 Word 格式。请另存为 .docx，再用 `citu add` 导入。",
  "The pages of {} hold no Chinese text. Start from its Chinese edition.":
    "{1} 的页面没有中文。请从它的中文版开始。",
  "{} is not a web page. Start from a page, or download the file and use `citu add`.":
    "{1} 不是网页。请从网页开始，或下载该文件后用 `citu add` 导入。",
  "{} could not be read as a web page. Start from another page of the site.":
    "{1} 无法作为网页读取。请从该网站的其他页面开始。",
  "{} is too large for a web page. Start from another page of the site.":
    "{1} 作为网页过大。请从该网站的其他页面开始。",
  "The robots.txt of {} forbids crawling {}. Ask its owner for the texts, or try another site.":
    "{1} 的 robots.txt 禁止抓取 {2}。请向网站所有者索取文本，或换一个网站。",
  "{} redirects to another site ({}). If that is the one you want, start there.":
    "{1} 跳转到其他网站（{2}）。如果那才是你要的，请从那里开始。",
  "{} redirects without end. Open it in a browser and start from where it lands.":
    "{1} 不停地跳转。请在浏览器中打开它，从最终到达的地址开始。",
  "{} led to endless pages without articles, such as {}. Start from a list of its articles.":
    "{1} 引出了无穷无尽又没有文章的页面，例如 {2}。请从它的文章列表页开始。",
  "{} is on a private network. If you trust it, give it as a seed too.":
    "{1} 位于内网。如果你信任它，请把它也加入起始网址。",
  "{} does not exist ({}). Check the address in a browser.": "{1} 不存在（{2}）。请在浏览器中核对地址。",
  "{} is busy or failing ({}). Try again later, with a longer --delay.":
    "{1} 繁忙或出错（{2}）。请稍后加大 --delay 重试。",
  "The host of {} was not found. Check the address and your connection.":
    "找不到 {1} 的主机。请检查地址和网络连接。",
  "{} could not be reached. Check the address and your connection, and try again.":
    "无法连接 {1}。请检查地址和网络连接后重试。",
  "{} did not answer in time. Check it in a browser, and try again later.":
    "{1} 响应超时。请在浏览器中检查，稍后重试。",
  "{} has no certificate that can be trusted. Check it in a browser, or try its http:// address.":
    "{1} 没有可信的证书。请在浏览器中检查，或改用它的 http:// 地址。",
  "The crawl of {} ended before it met an article. Run it again, with more pages or depth.":
    "对 {1} 的抓取还没遇到文章就结束了。请增加页数或深度后重试。",
  "{} gave only lists of links. If its articles are on another site, start from that one.":
    "{1} 只有链接列表。如果文章在另一个网站上，请从那个网站开始。",
  "{} was not read to the end. Update again to go on.": "{1} 尚未读完。再次更新即可继续。",

  // Starting a crawl
  "{} is not a web address. Give one that starts with http:// or https://.":
    "{1} 不是网址。请输入以 http:// 或 https:// 开头的地址。",
  "Sites that need a login cannot be crawled. Give an address without a password.":
    "无法抓取需要登录的网站。请输入不含密码的地址。",
  "There is nothing to crawl. Give the address of a site.": "没有可抓取的内容。请输入网站地址。",
  "The page budget must be 1 or more, not {}.": "页数上限至少为 1，不能是 {1}。",
  "The depth must be 0 or more, not {}.": "深度至少为 0，不能是 {1}。",
  "A keyword is empty. Give words, such as 新能源 电池.":
    "有一个关键词是空的。请输入词语，例如：新能源 电池。",
  "A breadth-first crawl takes no keywords and stays on its sites. Choose best-first or genetic.":
    "广度优先抓取不使用关键词，也不离开所给的网站。请选择最佳优先或遗传算法。",
  "Another crawl is running in {}. Wait for it to end, or stop it.":
    "{1} 中已有抓取在进行。请等它结束，或停止它。",
  "{} has no site to read again. Crawl one with `citu crawl URL`; for changed files, use `citu add` and `citu build`.":
    "{1} 中没有可重新读取的网站。请用 `citu crawl URL` 抓取；文件有改动时，请用 `citu add` 和 `citu build`。",

  // Jobs and builds
  "This project is already being crawled or mapped. Wait for that to end, or stop it.":
    "这个项目正在抓取或绘图。请等它结束，或停止它。",
  "The work could not start. Details are in {}.": "任务未能启动。详情见 {1}。",
  "The last run was cut short. What it gathered is kept: start it again to go on.":
    "上次运行被中断。已收集的内容都还在，再次启动即可继续。",
  "The crawl broke off ({}). What it gathered is kept: run it again to go on. Details are in {}.":
    "抓取中断（{1}）。已收集的内容都还在，再次运行即可继续。详情见 {2}。",
  "citu failed ({}). What it gathered is kept. Details are in {}.":
    "citu 出错了（{1}）。已收集的内容都还在。详情见 {2}。",
  "citu cannot write in {} ({}). Choose another folder with -p.":
    "citu 无法写入 {1}（{2}）。请用 -p 选择其他文件夹。",
  "{} holds no documents yet. Gather some with `citu crawl URL` or `citu add FILE`.":
    "{1} 中还没有文档。请用 `citu crawl URL` 或 `citu add FILE` 收集。",
  "No phrase was found in the {} documents. They are kept: add more text.":
    "这 {1} 篇文档中没有找到短语。文档已保留，请再添加一些文本。",
  "Mapping {} documents needs about {} GiB of memory, and {} GiB is free. Close other programs, or map a part of the documents.":
    "为 {1} 篇文档绘图约需 {2} GiB 内存，目前可用 {3} GiB。请关闭其他程序，或只为部分文档绘图。",
  "A worker was ended, most likely for want of memory. Close other programs and build again.":
    "一个工作进程被终止，很可能是内存不足。请关闭其他程序后重新绘图。",
  "--embeddings needs an extra. Install citu as `.[embeddings]`, as its README shows.":
    "--embeddings 需要附加组件。请按 README 的说明，以 `.[embeddings]` 安装 citu。",
  "The model {} could not be loaded ({}). Give a hub name or a model's folder.":
    "无法加载模型 {1}（{2}）。请给出模型库中的名称或模型所在的文件夹。",

  // The project
  "There is no project in {}. Start one with `citu map URL` or `citu add FILE`.":
    "{1} 中没有项目。请用 `citu map URL` 或 `citu add FILE` 新建。",
  "{} is not a citu project. Choose another folder with -p.": "{1} 不是 citu 项目。请用 -p 选择其他文件夹。",
  "{} has format {}, from a newer citu. Upgrade citu to open it.":
    "{1} 的格式版本为 {2}，来自更新的 citu。请升级后再打开。",
  "This project has no map yet. Make one first, in the app or with `citu build`.":
    "这个项目还没有地图。请先在应用中或用 `citu build` 绘制。",

  // Corrections
  "No region of this map holds the same documents.": "这张地图上没有包含同一批文档的区域。",
  "Only regions that lie in the same parent region can be merged.": "只能合并同一上级区域中的区域。",
  "None of these documents is on the map.": "这些文档都不在地图上。",
  "No document on the map holds this phrase.": "地图上没有文档包含这个短语。",
  "Give two different phrases. Script, case and width already count as the same.":
    "请给出两个不同的短语。繁简、大小写和全半角本来就视为相同。",
  "Give two different regions to merge.": "请给出两个不同的区域。",
  "No document has the source “{}”. Check its name.": "没有文档来自“{1}”。请检查名称。",
  "There is no correction {}. It may have been undone already.": "没有第 {1} 项修正，它可能已被撤销。",
  "There is no map to correct yet. Make one with `citu build`.":
    "还没有可修正的地图。请先用 `citu build` 绘制。",
  "citu cannot write in {} ({}). Nothing was changed.": "citu 无法写入 {1}（{2}）。未做任何更改。",
  "That would leave the map empty. Keep some documents.": "这样地图就空了。请保留一些文档。",
  "A phrase or a name has 1 to {} characters, not {}.": "短语或名称应为 1 到 {1} 个字符，而不是 {2} 个。",
  "The map has no region {}.": "地图上没有区域 {1}。",
  "No document has the id “{}”.": "没有编号为“{1}”的文档。",
  "No document is selected.": "没有选中任何文档。",
  "The map has changed meanwhile. Look at it, and make the correction again.":
    "地图已经变了。请查看后重新修正。",
  "There is no map to select from yet. Make one with `citu build`.":
    "还没有可供选择的地图。请先用 `citu build` 绘制。",
  "This map of a selection has been deleted. Go back to the whole map.":
    "这张选集地图已被删除。请返回完整地图。",

  // Searching and filtering
  "Preparing the search": "正在准备搜索",
  "A query can have {} characters at most. Search for a part of it.":
    "搜索内容最多 {1} 个字符。请只搜索其中一部分。",
  "“{}” is not a date. Write it as 2024, 2024-03 or 2024-03-05.":
    "“{1}”不是日期。请写成 2024、2024-03 或 2024-03-05。",
  "There are no regions yet. Make the map with `citu build`.": "还没有区域。请用 `citu build` 绘制地图。",

  // The project's folder
  "Another citu command or program is still writing to {}. Try again when it ends.":
    "另一个 citu 命令或程序仍在写入 {1}。请等它结束后重试。",
  "The database in {} is damaged, and was left as it is. Restore the folder from a backup, or choose another with -p.":
    "{1} 中的数据库已损坏，citu 未作改动。请从备份恢复该文件夹，或用 -p 另选一个。",
  "This map's files are damaged or gone. Open the project again to rebuild them.":
    "这张地图的文件已损坏或丢失。重新打开项目即可重建。",
  "citu cannot write in {} ({}). Check its rights, or use another folder.":
    "citu 无法写入 {1}（{2}）。请检查权限，或换一个文件夹。",
  "{} holds triggers or views that citu did not make, so it was not opened. Drop them, or choose another folder with -p.":
    "{1} 含有并非 citu 创建的触发器或视图，因此未打开。请删除它们，或用 -p 另选一个文件夹。",
  "{} is a link, which citu does not follow. Put the file itself in its place.":
    "{1} 是链接，citu 不会跟随链接。请把文件本身放到该位置。",
  "{} is missing, but its log is there. Put it back, or delete {}.":
    "{1} 不见了，但它的日志还在。请把它放回原处，或删除 {2}。",

  // Exports
  "These documents are not on a map yet. Make one with `citu build`.":
    "这些文档还不在地图上。请用 `citu build` 绘制。",
  "This computer has no Chinese font. Install one, such as Noto Sans CJK, or export to .svg.":
    "这台电脑没有中文字体。请安装一种（如 Noto Sans CJK），或导出为 .svg。",
  "A sheet holds {} documents. Narrow the filter, or export to .csv.":
    "一张工作表最多容纳 {1} 篇文档。请缩小筛选范围，或导出为 .csv。",
  "citu cannot write {}. End its name in one of {}.": "citu 无法写出 {1}。文件名请使用以下后缀之一：{2}。",
  "There is no folder {}. Create it, or export to another.":
    "文件夹 {1} 不存在。请先创建，或导出到其他文件夹。",
  "{} is a folder. Export to another name.": "{1} 是文件夹。请换一个名称导出。",
  "{} belongs to the project, or was added to it. Export to another name.":
    "{1} 是项目自身的文件，或是已导入的文件。请换一个名称导出。",
  "No document matches the filter. Widen it, and export again.":
    "没有符合筛选条件的文档。请放宽条件后重新导出。",
  "{} cannot be replaced. Close it, or export to another name.":
    "无法替换 {1}。请关闭该文件，或换一个名称导出。",
  "Choose one of {}.": "请选择其中之一：{1}。",

  // The experiment
  "This document was judged already, or the map was rebuilt. Reload the page.":
    "这篇文档已评判过，或地图已重新绘制。请刷新页面。",
  'Judge only the phrases offered for this document, as "wrong" or "good".':
    "只能把这篇文档给出的短语评为“切分错误”或“好”。",
  "The methods failed; citu's terminal has the details. Reload to try again.":
    "各方法运行失败，详情见 citu 的终端。刷新页面即可重试。",
};
