// The words of the list of sources, and of the build's settings.
import { count, say, translated } from "../strings.js";

const { number } = say;

const en = {
  sources: "Sources",
  close: "Close the sources",
  kinds: { site: "Site", file: "File", folder: "Folder", upload: "Uploaded file" },
  states: {
    complete: "Read",
    unfinished: "Unfinished",
    empty: "No documents",
    changed: "Changed since it was read",
    missing: "Moved or deleted",
    removed: "Removed",
    erasing: "Not wholly deleted",
  },
  stateHints: {
    missing: "Its documents are kept here.",
    removed:
      "It is not on the map, nor in searches, counts, exports or updates. Its texts are still on the disk.",
    erasing: "The deletion was cut short. Delete it again.",
  },
  counts: ({ documents, shared, vanished, waiting }) => [
    count(documents, "document") + (shared ? ` (${number(shared)} also in other sources)` : ""),
    vanished && `${number(vanished)} vanished`,
    waiting && `${count(waiting, "page")} waiting`,
  ],
  read: (when) => `read on ${when}`,
  actions: {
    resume: "Resume",
    update: "Update",
    reread: "Read again, or choose columns",
    remove: "Remove",
    undo: "Undo",
    erase: "Delete for good",
  },
  removeSeed: "Remove this address",
  updateAll: "Update all sites",
  eraseTitle: (name) => `Delete “${name}” for good?`,
  eraseLines: ({ documents, shared }) => [
    `The ${count(documents - shared, "document")} that only it gave will be deleted from this project and its maps of selections, with all earlier versions. This cannot be undone.`,
    "The map of the rest is then built again. Your original files, exports and backups are not touched.",
  ],
  updated: ({ added, reprints, changed, vanished }) =>
    `Update: ${number(added)} added${reprints ? ` (and ${count(reprints, "reprint")})` : ""}, ${number(changed)} changed, ${number(vanished)} vanished.`,
  changes: {
    changed: (n) => `Changed in the last update (${number(n)})`,
    vanished: (n) => `Vanished in the last update (${number(n)})`,
    added: (n) => `Added in the last update (${number(n)})`,
  },
  others: (n) => `and ${number(n)} more`,

  settings: "Map settings",
  regions: "Regions",
  automatic: "Automatic",
  unit: "Each dot is",
  units: { auto: "Automatic", document: "A document", passage: "A passage", sentence: "A sentence" },
  method: "Key phrases by",
  methods: {
    combined: "Combined (default)",
    "ong-chen": "Ong and Chen",
    "yang-li": "Yang and Li",
    chien: "Chien",
  },
  stopWords: "Stop words",
  keep: "Phrases to keep whole",
  listsHint: "One on each line, or parted by commas. No key phrase holds a stop word.",
  dropModel: (model) => `Go without the model ${model}`,
  apply: "Save and build the map",
  applyHint:
    "The project keeps these settings. Another number of regions or another unit draws the map afresh.",
};

const zh = {
  sources: "来源",
  close: "关闭来源列表",
  kinds: { site: "网站", file: "文件", folder: "文件夹", upload: "上传的文件" },
  states: {
    complete: "已读完",
    unfinished: "未完成",
    empty: "没有文档",
    changed: "读取后有改动",
    missing: "原文件已不在",
    removed: "已移除",
    erasing: "未删除干净",
  },
  stateHints: {
    missing: "它的文档仍保留在项目中。",
    removed: "它不在地图上，也不计入搜索、统计、导出和更新。文本仍留在磁盘上。",
    erasing: "上次删除被中断，请再删除一次。",
  },
  counts: ({ documents, shared, vanished, waiting }) => [
    `${number(documents)} 篇文档${shared ? `（${number(shared)} 篇也见于其他来源）` : ""}`,
    vanished && `${number(vanished)} 篇已从网上消失`,
    waiting && `${number(waiting)} 个页面待读取`,
  ],
  read: (when) => `读取于 ${when}`,
  actions: {
    resume: "继续抓取",
    update: "更新",
    reread: "重新读取或改选列",
    remove: "移除",
    undo: "撤销移除",
    erase: "彻底删除",
  },
  removeSeed: "移除这个网址",
  updateAll: "更新全部网站",
  eraseTitle: (name) => `彻底删除“${name}”？`,
  eraseLines: ({ documents, shared }) => [
    `只来自它的 ${number(documents - shared)} 篇文档及其早先版本，将从本项目及其各张选集地图中删除，无法撤销。`,
    "随后会用其余文档更新地图。你的原始文件、已导出的文件和备份不受影响。",
  ],
  updated: ({ added, reprints, changed, vanished }) =>
    `更新结果：新增 ${say.counted({ documents: added, reprints })}，改动 ${number(changed)} 篇，消失 ${number(vanished)} 篇。`,
  changes: {
    changed: (n) => `上次更新时有改动（${number(n)}）`,
    vanished: (n) => `上次更新时已消失（${number(n)}）`,
    added: (n) => `上次更新时新增（${number(n)}）`,
  },
  others: (n) => `另有 ${number(n)} 篇`,

  settings: "绘图设置",
  regions: "区域数",
  automatic: "自动",
  unit: "每个点代表",
  units: { auto: "自动", document: "一篇文档", passage: "一个段落", sentence: "一个句子" },
  method: "短语提取方法",
  methods: {
    combined: "综合（默认）",
    "ong-chen": "Ong 和 Chen",
    "yang-li": "Yang 和 Li",
    chien: "Chien 算法",
  },
  stopWords: "停用词",
  keep: "保持完整的短语",
  listsHint: "每行一个，或用逗号、顿号分开。关键短语中不会出现停用词。",
  dropModel: (model) => `不再使用模型 ${model}`,
  apply: "保存并绘图",
  applyHint: "项目会记住这些设置。改变区域数或每个点代表的内容，会重新绘制地图。",
};

export const words = translated({ en, zh });
