"""The commonest Chinese surnames, which most people have."""

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈"
    "钟姜崔谭陆范汪廖石金韦贾夏傅方邹孟熊秦邱江尹薛阎段雷侯龙史陶黎贺顾毛郝龚邵钱严赖覃洪武莫孔汤习温乔"
)
"""In Simplified script, and without those that far more often begin other words."""

OTHER_SURNAMES = "于付闫白万戴向欧張劉陳楊黃趙吳孫馬羅鄭謝許韓"
"""Those others, and the Traditional forms of the first."""
