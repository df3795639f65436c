// What Python says of a file, in Chinese, in the form of server-strings.js. uploads.js parts a remark at its colons.

const OCR = "请先做文字识别（OCR）";

export const FILE_MESSAGES = {
  // Places
  "row {}": "第 {1} 行",
  "line {}": "第 {1} 行",
  "from line {} on": "从第 {1} 行起",
  "record {}": "第 {1} 条记录",
  "sheet {}": "工作表 {1}",

  // Tables
  "it has no text": "没有正文",
  "it holds no documents": "其中没有文档",
  "it has {} cells for {} columns. Put quotes around a cell that holds the separator":
    "有 {1} 个单元格，但只有 {2} 列。请给含分隔符的单元格加上引号",
  "a quote is opened and not closed. The row may be cut off": "引号没有闭合，这一行可能不完整",
  "it is not JSON, or it is cut off": "不是 JSON，或内容不完整",
  "it is not a JSON object": "不是 JSON 对象",
  "the column {} is taken as the text": "已把“{1}”列作为正文",
  "only titles were found": "只找到了标题",
  "sheet {} is passed over, as it has no column of texts": "工作表 {1} 没有正文列，已跳过",
  "the date {} may be {} or {}": "日期 {1} 可能是 {2} 或 {3}",
  "{} is no date. Write it as 2024-03-05": "{1} 不是日期，请写成 2024-03-05 的形式",
  "it is read as one document": "整个文件已作为一篇文档",
  "it is damaged, or no spreadsheet. Open it in Excel and save it as .xlsx":
    "文件已损坏，或不是表格。请用 Excel 打开，另存为 .xlsx",
  "a sheet spans {} rows and {} columns. Delete the stray cells far from the table":
    "有一张工作表跨了 {1} 行、{2} 列。请删除远离表格的零散单元格",

  // Other files
  "citu cannot read this kind of file. Save it as one of {}":
    "citu 不能读取这类文件。请另存为以下格式之一：{1}",
  "it is empty": "文件是空的",
  "it is a list of links": "只是链接列表",
  "it holds no page with text": "其中没有带文字的网页",
  "it shows no text. If scripts fill it, print it to PDF from a browser":
    "页面没有文字。如果内容由脚本生成，请在浏览器中打印成 PDF",
  "it is damaged, no text, or in an encoding that citu does not know. Save it as UTF-8":
    "文件已损坏、不是文本，或编码无法识别。请另存为 UTF-8",
  "it opens with no record that citu knows. Export it as one of {}":
    "无法识别其中的记录。请导出为以下格式之一：{1}",
  "it is locked with a password. Save a copy without one": "文件有密码保护。请另存一份不带密码的",
  "it is a scan without text. Run it through text recognition (OCR)": `这是没有文字的扫描件。${OCR}`,
  "its fonts hide their characters. Run it through text recognition (OCR)": `字体使文字无法提取。${OCR}`,
  "it holds only pictures. Run it through text recognition (OCR)": `其中只有图片。${OCR}`,
  "it is in Word's old format. Save it as .docx": "这是旧版 Word 格式。请另存为 .docx",
  "it is damaged, or no Word file. Open it in Word and save it as .docx":
    "文件已损坏，或不是 Word 文件。请用 Word 打开，另存为 .docx",
  "it is damaged, or no {} file. Download or {} it again": "文件已损坏，或不是 {1} 文件。请重新下载或生成",
  "it is damaged. Download or {} again": "文件已损坏。请重新下载或生成",
  "it is cut off. Download or pack it again": "文件不完整。请重新下载或打包",
  "it holds no file that citu reads": "其中没有 citu 能读取的文件",
  "it is locked with a password. Unpack it first": "文件有密码保护。请先解压",
  "it is packed by a method other than Deflate. Unpack it first": "压缩方式不是 Deflate。请先解压",

  // Limits
  "it lies in {} archives, which is the limit. Unpack it first": "压缩包已嵌套 {1} 层，达到上限。请先解压",
  "it is over the limit of {} for a file. Split it": "超过单个文件 {1} 的上限。请拆分",
  "it is over the limit of {} for a formatted text. Split it": "超过带格式文本 {1} 的上限。请拆分",
  "it is over the limit of {} characters for a document. Split it": "超过单篇文档 {1} 字的上限。请拆分",
  "it unpacks to over {}, the limit for a file of its size. Unpack or split it, and add the parts":
    "解压后超过 {1}，即这种大小的文件的上限。请解压或拆分后分别导入",
  "a project holds at most {} documents. Start another with -p":
    "一个项目最多容纳 {1} 篇文档。请用 -p 新建项目",
};
