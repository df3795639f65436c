// The words of the tool that asks a language model, and of a region's summary.
import { translated } from "../strings.js";

const en = {
  name: "Name with a language model",
  about:
    "If you have a model, such as one in Ollama, it can give each region a name and a summary. " +
    "They are marked [AI], may be wrong, and can be undone. Your own names stay.",
  url: "Address",
  model: "Model",
  key: "Key",
  keyHint: "If the server needs one. It is not stored",
  onlyParts: (label) => `Name the parts of ${label}`,
  filtered: "The model sees only what matches the search and the filters.",
  start: "Name the regions",
  agree: "Send the texts",
  asking: "Asking the model",
  cancelled: "Cancelled. No name was changed.",

  typical: "Typical sentences",
  byModel: (model) => `[AI] By the model ${model}; check it against the texts`,
};

const zh = {
  name: "用大模型命名",
  about:
    "如果你有可用的大模型（例如 Ollama），可以让它为每个区域写名称和摘要。结果带有 [AI] 标记，可能有误，可以撤销。你自己起的名字不会被覆盖。",
  url: "地址",
  model: "模型",
  key: "密钥",
  keyHint: "服务器需要时填写，不会保存",
  onlyParts: (label) => `为“${label}”的子区域命名`,
  filtered: "模型只会看到符合当前搜索和筛选的内容。",
  start: "开始命名",
  agree: "同意发送",
  asking: "正在询问模型",
  cancelled: "已取消，名称没有改变。",

  typical: "典型语句",
  byModel: (model) => `[AI] 由模型 ${model} 生成，请对照原文核实`,
};

export const words = translated({ en, zh });
