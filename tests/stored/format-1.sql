PRAGMA application_id = 1667855477;
PRAGMA user_version = 1;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE builds (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    folder      TEXT NOT NULL,
    finished    TEXT NOT NULL,
    documents   INTEGER NOT NULL,
    duplicates  INTEGER NOT NULL,                -- among those documents, as are the excluded
    regions     INTEGER NOT NULL,                -- at the top level
    fresh       INTEGER NOT NULL,                -- drawn afresh, so region ids start again from 0
    drifted     INTEGER NOT NULL,
    corrected   TEXT,                            -- the folder of its copy with the edits, which readers get
    next_region INTEGER NOT NULL,                -- no region since the last fresh build has had this id
    settings    TEXT NOT NULL                    -- JSON object
);
INSERT INTO "builds" VALUES(1,'d95dd4f1a80a4d47bfda6314cae591df','2026-12-31T23:36:07+00:00',42,0,4,1,0,'b003ea6169414aff8c0bb23d0b6b2195',4,'{"regions": 4, "seed": 0, "method": "combined", "keep": [], "stop_words": [], "embeddings": null, "fresh": false, "shard_characters": 15000000}');
CREATE TABLE documents (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: builds refer to it
    id       TEXT NOT NULL UNIQUE,
    origin   TEXT NOT NULL,                      -- the file or site that it came from
    key      TEXT NOT NULL,                      -- what tells it from the others of that origin
    digest   TEXT NOT NULL,                      -- of its content, to notice a change
    source   TEXT NOT NULL,
    date     TEXT,
    url      TEXT,
    title    TEXT NOT NULL,
    category TEXT,
    keywords TEXT NOT NULL,                      -- JSON array
    columns  TEXT NOT NULL,                      -- JSON object
    vanished TEXT,                               -- the day on which its page was found gone
    text     TEXT NOT NULL,                      -- last, so that reading the others skips it
    UNIQUE (origin, key)
);
INSERT INTO "documents" VALUES(1,'row-0','upload:///%E6%96%87%E7%AB%A0.jsonl','0+0','1a0233d74d81e26c','文章.jsonl','2025-09-02',NULL,'青屿外海最后一台风机完成吊装',NULL,'[]','{"版面": "要闻"}',NULL,'昨天清晨六时许，随着第三支叶片在百米高空对接到位，青屿县海上风电二期项目的四十台风机全部完成吊装。施工船拉响汽笛，在海上连续工作了二十多天的工人们走上甲板合影。
该风电场距离海岸约三十五公里，装机容量四十八万千瓦，所发电力经海上升压站汇集后，通过两条海底电缆送入电网。项目负责人介绍，今年夏天台风接连来袭，适合作业的日子比往年少了三成，团队改在码头预先组装部件，才把工期抢了回来。
按照计划，风机将从十月起分批调试，年底前实现全容量并网。届时，海上风电将成为澜川市规模最大的新能源电源，每年的发电量可供五十万户家庭使用。');
INSERT INTO "documents" VALUES(2,'row-1','upload:///%E6%96%87%E7%AB%A0.jsonl','0+1','e076ec83d52c8669','文章.jsonl','2026-01-08',NULL,'澜川虚拟电厂上线，首批接入百余家用户',NULL,'[]','{"版面": "要闻"}',NULL,'没有烟囱，没有厂房，只有一块大屏幕和几排服务器，澜川市虚拟电厂昨日在云港区上线。首批接入的一百二十家用户包括工厂、商场、充电站和储能电站，可调节负荷合计十五万千瓦。
所谓虚拟电厂，就是用通信和控制技术把分散的用电设备组织起来，统一听从电网调度。电力紧张时，商场把空调调低一档，充电桩放慢速度，电池向外放电，省出来的电就相当于多开了一台发电机组。参与的用户按照实际贡献领取补偿，也可以随时退出。
市能源部门负责人说，全年用电尖峰加起来不过几十个小时，专门为此新建电源并不划算。虚拟电厂还能在风大的夜晚动员企业多用电，帮助消纳新能源，年内接入规模有望翻番。');
INSERT INTO "documents" VALUES(3,'row-2','upload:///%E6%96%87%E7%AB%A0.jsonl','0+2','3f8175ca1b482244','文章.jsonl','2025-09-03',NULL,'家庭医生的一个上午',NULL,'[]','{"版面": "要闻"}',NULL,'血压计、血糖仪、换药包，再加一双鞋套，望潮区海棠社区的一位家庭医生把出诊箱装好，八点准时出了门。这天上午她要走访五户人家，其中四户住在没有电梯的老楼里。
第一位患者是八十六岁的独居老人。她量完血压，又把抽屉里的药盒全倒出来，发现两种名字不同的降压药其实是同一种成分，老人已经重复吃了一个星期。她当即收走一盒，用大字写好服药时间，贴在冰箱门上。
这家社区卫生服务中心共有九个家庭医生团队，签约居民一万四千人。中心主任说，慢性病管理靠的就是一次次随访，许多问题在诊室里问不出来，进了家门才看得见。临近中午，她的手机又响了，是一位签约居民来问体检报告。');
INSERT INTO "documents" VALUES(4,'row-3','upload:///%E6%96%87%E7%AB%A0.jsonl','0+3','1c632d1760984594','文章.jsonl','2026-01-07',NULL,'远程会诊连通海岛卫生院',NULL,'[]','{"版面": "要闻"}',NULL,'“请把探头再往左移一点。”昨天上午，市人民医院的心内科专家盯着屏幕，指导六十公里外的青屿县海岛卫生院医生为一位老人做心脏超声。二十分钟后，诊断和用药建议传回岛上，澜川市远程会诊平台完成了启用后的第一例服务。
该平台一头连着三家三甲医院，一头连着全市三十六家卫生院和社区卫生服务中心，可以实时传送影像、心电图和病历。普通申请在二十四小时内安排，急诊须在十五分钟内响应。
老人的儿子说，以往陪父亲进城看病，坐船再转车，来回至少两天。卫生院院长则看重另一层好处：每次远程会诊都是一堂课，年轻医生跟着专家分析病情，进步很快。今年上半年，远程会诊还将延伸到部分村卫生室。');
INSERT INTO "documents" VALUES(5,'row-4','upload:///%E6%96%87%E7%AB%A0.jsonl','0+4','107607a72dbc8e5b','文章.jsonl','2025-09-01',NULL,'补时头球破门，海鸥队主场险胜',NULL,'[]','{"版面": "要闻"}',NULL,'第四官员举起补时四分钟的牌子时，已经有人起身走向出口。两分钟后，他们又全都跑了回来：澜川海鸥队的中后卫接角球头槌破门，球队昨晚在足球联赛第二十二轮以二比一险胜对手，拿到主场三连胜。
客队开场十分钟便利用反击取得领先，此后全线退守。下半场主教练换上两名边锋，不断从两侧传中，终于在第六十八分钟由替补前锋扳平比分。全场比赛，海鸥队射门十九次，还有两次击中门框。
赢球后，澜川海鸥队积三十五分，升至积分榜第五位。主教练在发布会上嗓子已经沙哑，他说上半场的防守不能令人满意，是主场一万八千名球迷的呐喊把队员撑到了最后。足球联赛还剩八轮，球队下周将前往客场挑战榜首。');
INSERT INTO "documents" VALUES(6,'row-5','upload:///%E6%96%87%E7%AB%A0.jsonl','0+5','f1b3270efcfd06ed','文章.jsonl','2026-01-21',NULL,'新賽季足球聯賽將啟用視頻助理裁判',NULL,'[]','{"版面": "要闻"}',NULL,'足球聯賽組委會昨日公布新賽季規程，最受關注的變化是全部二百四十場比賽都將使用視頻助理裁判。各隊主場須在開賽前裝好至少八個機位，並通過技術驗收。
按照規程，視頻助理裁判在進球、點球、直接紅牌和處罰對象錯誤等關鍵情形下，發現明顯錯漏才會介入，最終決定仍由場上的主裁判作出。球員和教練不能要求回看，圍堵場邊螢幕的會被出示黃牌。核查所耗的時間將計入補時，結果會在現場大螢幕上向球迷說明。
瀾川海鷗隊上賽季曾有兩個進球被誤判越位，主教練對新規表示歡迎。他同時告誡後衛，禁區裡拉扯球衣的小動作今後再也藏不住了。俱樂部已邀請一位資深裁判，在冬訓期間為一線隊和青訓梯隊講解視頻助理裁判的工作流程。');
INSERT INTO "documents" VALUES(7,'row-6','upload:///%E6%96%87%E7%AB%A0.jsonl','0+6','aa0d368c6df08325','文章.jsonl','2025-09-02',NULL,'澜川算力中心一期投入运行',NULL,'[]','{"版面": "要闻"}',NULL,'随着最后一排机柜通电，位于云港区的澜川算力中心一期工程昨天正式投入运行。这是我市首个面向人工智能产业的公共计算设施，共安装服务器六百台，可同时承担模型训练、图像识别和气象模拟等任务。
过去，本地企业训练一个神经网络，往往要到外省租用设备，光是传送文件就得花上好几天。算力中心建成后，用户在网上提交申请，最快两小时便能开始计算。目前已有二十三家单位签约，其中过半是成立不足三年的小公司。
市科技局表示，算力中心将为高校保留一成资源，用于人工智能教学和基础研究。二期工程的用地已经落实，计划明年春天开工。');
INSERT INTO "documents" VALUES(8,'row-7','upload:///%E6%96%87%E7%AB%A0.jsonl','0+7','c346a4a311ecfada','文章.jsonl','2026-01-07',NULL,'具身智能实验室在云港区揭牌',NULL,'[]','{"版面": "要闻"}',NULL,'一台双臂机器人拿起茶壶，倒了半杯水，又把碰歪的杯垫摆正。昨天上午，我市首个具身智能实验室用这样一段演示迎接来宾。
所谓具身智能，是让人工智能拥有身体，在与周围环境的接触中学习做事。传统工业机器人多按固定程序运动，新一代设备则借助大语言模型理解指令，依靠机器视觉辨认物品，再自己决定先做什么、后做什么。实验室由澜川学院牵头建设，现有研究人员三十五名，并通过专线连接算力中心。
实验室主任坦言，眼下机器人的动作还很慢，换一把茶壶就可能失手。未来三年，团队将围绕港口搬运和养老照护开展具身智能研究，测试场地也会向本地企业开放。');
INSERT INTO "documents" VALUES(9,'row-8','upload:///%E6%96%87%E7%AB%A0.jsonl','0+8','da7eedd562d83d27','文章.jsonl','2025-09-04',NULL,'三万亩高标准农田通过验收',NULL,'[]','{"版面": "要闻"}',NULL,'田成方，渠相连，机耕路一直修到地头。青屿县今年建设的三万亩高标准农田日前通过市级验收，涉及十四个村、六千多户农民。
这一带原先地块零碎，最小的只有两分，收割机进去连头都掉不过来。施工单位先把表层熟土剥离存放，平整之后再铺回原处，同时新建泵站五座，疏通排水沟四十公里。据农技部门测算，高标准农田种植水稻，每亩可节省用工两个，粮食产量能提高一成左右。
验收组还随机走访了三十户村民，对他们反映的两处涵管偏小问题，要求月底前整改。县农业农村局表示，每片高标准农田都将明确管护人员，维修费用列入年度预算，避免设施建好以后没人照看。');
INSERT INTO "documents" VALUES(10,'row-9','upload:///%E6%96%87%E7%AB%A0.jsonl','0+9','34e6e7788348b5f2','文章.jsonl','2026-01-20',NULL,'农产品电商培训班开始报名',NULL,'[]','{"版面": "要闻"}',NULL,'想把自家的茶叶、大米和海产干货卖到网上，却不知道从何入手？市商务局与乡村振兴服务中心将联合举办农产品电商培训班，即日起接受报名，不收学费，并提供午餐。
培训共五天，内容包括手机拍摄、店铺开设、成本核算、包装保鲜和售后处理，另有半天专门讲解食品标签与广告用语的规定。最后一天安排到松溪镇的茶园实地练习，学员可以自带产品，由老师逐一点评。
本期名额八十个，面向本市农户、返乡青年和专业合作社成员，年龄不限，会用智能手机即可。报名者请携带身份证到乡镇便民窗口登记。结业后三个月内开店的，还可申请入驻农产品电商园，免交一年场地租金。');
INSERT INTO "documents" VALUES(11,'row-10','upload:///%E6%96%87%E7%AB%A0.jsonl','0+10','c22582f5b82f85c1','文章.jsonl','2025-09-01',NULL,'修路挖出碎瓷片 松溪镇发现宋代古窑遗址',NULL,'[]','{"版面": "要闻"}',NULL,'一铲下去，翻出来的全是青色瓷片。松溪镇一条乡村公路施工时的意外发现，经市考古所调查，被确认为一处宋代古窑遗址，分布面积约两万平方米。
现场可以看到两条顺着山坡修建的龙窑，周围散落着大量碗盘残片和烧窑用的匣钵。考古人员介绍，古窑遗址紧靠溪流，产品装上小船，一天就能运到海港，很可能与当年的海外贸易有关。施工队发现后立即停工报告，地层因此没有受到大的破坏。
交通部门已同意让公路向东绕行三百米。正式的考古发掘将在获得批准后展开，采集到的标本暂存市博物馆。镇政府安排了专人昼夜巡查，并呼吁村民不要进入古窑遗址捡拾瓷片，共同守护这份文化遗产。');
INSERT INTO "documents" VALUES(12,'row-11','upload:///%E6%96%87%E7%AB%A0.jsonl','0+11','e85d9882b6735037','文章.jsonl','2026-01-19',NULL,'古城保护不该只剩下一种小吃街',NULL,'[]','{"版面": "要闻"}',NULL,'元旦去望潮区老城走了一圈，短短一条街上数出九家烤鱿鱼店，原先那间修钟表的铺子却不见了。邻居说，房租两年翻了一番，老师傅只好搬走。
这几年古城保护的成绩有目共睹，危房少了，路面平了，游客也多了。商户想挣钱无可厚非，可如果居民买把青菜都要走出城门，做木雕的传承人租不起一间门面，那么修得再漂亮的街道，也很难让人记住。文化遗产的吸引力，恰恰在于它和别处不一样。
老城里有不少公有房屋，不妨拿出一部分，以较低租金留给便民小店和非物质文化遗产作坊，招租时别只比谁出价高。衡量古城保护的成效，除了统计来了多少客人，也该数一数留下了多少街坊。');
INSERT INTO "documents" VALUES(13,'row-12','upload:///%E6%96%87%E7%AB%A0.jsonl','0+12','88ff883e232be96f','文章.jsonl','2025-09-03',NULL,'全市小微企业贷款余额突破九百亿元',NULL,'[]','{"版面": "要闻"}',NULL,'记者昨日从澜川市金融运行通报会上获悉，截至七月末，全市小微企业贷款余额达到九百一十二亿元，同比增长百分之十四，获得贷款的经营主体比年初多了六千余户。新增资金主要流向水产加工、船舶配件和批发零售行业。
通报显示，普惠金融的覆盖面正在向县域延伸。青屿县的贷款增速连续三个季度居全市首位，其中不需要抵押物的信用贷款占到三成。随着商业银行之间竞争加剧，小微企业平均贷款利率较去年同期下降了零点四个百分点。
会议同时指出，成立不满两年的小微企业借钱仍然不易。下一步，本市将把首次贷款户数纳入普惠金融考核，督促各家商业银行下放审批权限，并按季度公布结果。');
INSERT INTO "documents" VALUES(14,'row-13','upload:///%E6%96%87%E7%AB%A0.jsonl','0+13','3fae02b22b63d5bc','文章.jsonl','2026-01-14',NULL,'贷款到期不必再借过桥资金',NULL,'[]','{"版面": "要闻"}',NULL,'先还旧账，才能再借新钱，中间十来天的空当曾让许多小微企业不得不求助于高息的过桥资金。今年起，澜川市扩大无还本续贷范围，这道坎有望迈过去了。
哪些企业可以申请？根据细则，生产经营正常、没有欠息记录的小微企业和个体工商户，在贷款到期前一个月提出即可。商业银行审核通过后，新旧合同直接衔接，不得借机提高贷款利率，也不得搭售保险或理财产品。望潮区一家包装厂上周办完手续，负责人说，往年光是临时筹钱就要多花三万元。
续贷会不会掩盖风险？市普惠金融服务中心回应，这项政策并非自动延期，银行仍要实地查看经营状况，已经停产或者挪用资金的企业不在支持之列。申请被拒且有异议的，可以向中心要求复核。');
INSERT INTO "documents" VALUES(15,'row-14','upload:///%E6%96%87%E7%AB%A0.jsonl','0+14','a234b60702059335','文章.jsonl','2025-09-01',NULL,'开学首日 十二条公交线路加密班次',NULL,'[]','{"版面": "要闻"}',NULL,'今天是中小学开学第一天，澜川市途经学校的十二条公交线路同时加密班次，早晚高峰发车间隔由十分钟缩短到六分钟。清晨七点，记者在望潮区实验学校门口看到，公交车一辆接一辆靠站，往年排到路口的私家车队伍短了不少。
公交调度中心介绍，暑假期间，工作人员向两万多名家长发放问卷，根据学生住址新设了五条通学专线，每辆车配备一名随车照管员。轨道交通一号线和二号线也各增开两列车，应对上学与上班叠加的客流。
交通部门预计，本周早晚高峰将比暑期提前约二十分钟，周五傍晚的压力最大。各条公交线路试行两周后，还会按照实际客流再作微调，家长如有建议，可以向学校或者服务热线反映。');
INSERT INTO "documents" VALUES(16,'row-15','upload:///%E6%96%87%E7%AB%A0.jsonl','0+15','a0c1c1577c16dd35','文章.jsonl','2026-01-20',NULL,'市域鐵路和地鐵有什麼不同',NULL,'[]','{"版面": "要闻"}',NULL,'市域鐵路獲批的消息見報後，許多讀者問：它究竟算火車，還是算地鐵？參與設計的一位工程師回答，兩者都屬於軌道交通，區別主要在於站距和速度。
以地鐵三號線為例，列車平均一公里多就停一站，適合城區內的短途出行；市域鐵路的站距約五公里，跑得更快，服務的是縣城與市區之間的通勤客流。車廂裡會有更多橫排座椅，也留出了放行李的位置。不過，乘車方式仍然像地鐵，不用提前訂票，也不必對號入座，刷卡進站即可。
工程師還透露，市域鐵路將在早晚高峰開行大站快車，平時則站站停靠。換乘站實行安檢互認，乘客轉車不用再排一次隊。至於大家關心的票價，要等通車前完成成本審核並舉行聽證，目前網上流傳的數字並無根據。');
INSERT INTO "documents" VALUES(17,'d6f7a1d68d6b3007','127.0.0.1:33025','127.0.0.1:33025/energy/26.html','57c709a8d8f5985b','127.0.0.1:33025','2026-04-29','http://127.0.0.1:33025/energy/26.html','一季度新能源發電量佔比突破四成',NULL,'[]','{}',NULL,'瀾川人每用十度電，就有四度來自風和陽光。市能源部門昨日通報，今年第一季度全市新能源發電量達到十四億千瓦時，較去年同期增長三成六。其中海上風電貢獻約七成，光伏發電接近三成，新增裝機主要來自工廠屋頂。
發得多，還要用得掉。春節期間企業停工，中午一度出現電力過剩，調度中心安排儲能電站滿負荷充電，又透過虛擬電廠引導充電樁降價攬客，使新能源利用率保持在百分之九十七以上。
通報也指出，松溪鎮部分線路的容量已近飽和，新的光伏發電項目需要排隊並網，變電站擴建工程將在九月完工。面對即將到來的夏季用電高峰，虛擬電廠計劃再接入兩百棟商業樓宇，六月中旬進行一次全市聯合測試。');
INSERT INTO "documents" VALUES(18,'619a9f64b9c2e073','127.0.0.1:33025','127.0.0.1:33025/energy/25.html','813d89756fd0eee8','127.0.0.1:33025','2026-04-22','http://127.0.0.1:33025/energy/25.html','风机脚下养出第一网大黄鱼',NULL,'[]','{}',NULL,'网箱缓缓升出水面，金灿灿的大黄鱼翻起一片水花。昨天，青屿县海上风电场里的试验牧场迎来首次收获，八千公斤鲜鱼还没靠岸就被订购一空。
这座网箱安放在四台风机之间，投饵机和水下摄像头用的都是风电场的电，养殖工人搭乘运维船往返，省下不少油钱。外海水流急，鱼的活动量大，肉质紧实，售价比近岸养殖的高出一倍。研究人员还观察到，风机基础上长满了牡蛎和海藻，引来成群的小鱼。
海上风电占用海域较广，怎样与渔业相处一直是个难题。县海洋部门表示，水下噪声对鱼类的长期影响仍需监测，若今年台风季网箱经受住考验，将再投放六座，并优先吸收因建设海上风电而转产的渔民入股。');
INSERT INTO "documents" VALUES(19,'399cba0a2d5a2003','127.0.0.1:33025','127.0.0.1:33025/energy/24.html','dca033bb0ba82db8','127.0.0.1:33025','2026-04-15','http://127.0.0.1:33025/energy/24.html','三问虚拟电厂：普通家庭能参加吗',NULL,'[]','{}',NULL,'虚拟电厂下月起向居民开放报名的消息传出后，本报热线接到许多咨询。记者挑出三个常见问题，请运营中心的工程师作答。
哪些家庭可以参加？只要装有智能电表，并且有可联网的空调、热水器或自用充电桩就行，首批名额五千户。会不会突然被断电？不会，虚拟电厂只在用电高峰前发出邀请，住户同意后才微调设备，例如把空调调高一度，每次最长两小时，觉得热了随时可以调回来。
能拿到多少钱？系统会对照平日同一时段的用电量，每少用一度奖励两元，直接抵扣电费，一个夏天估计在百元左右。家里有屋顶光伏发电和储能设备的，收益还会高些。工程师特别提醒，报名不收任何费用，索要押金的都是骗局。');
INSERT INTO "documents" VALUES(20,'042a6564d6af468d','127.0.0.1:33025','127.0.0.1:33025/health/26.html','2d6e4ba674fed6f9','127.0.0.1:33025','2026-04-30','http://127.0.0.1:33025/health/26.html','读者来信：签了约，还想认得我的医生',NULL,'[]','{}',NULL,'编辑同志：我住在望潮区，前年在小区门口签了家庭医生，可两年里只接到过一次电话，连医生长什么样都不知道。上个月老伴头晕，我照着卡片上的号码打过去，才听说那位医生早已调走。签约的人数年年增加，服务能不能也跟上？
本报把来信转给了区卫生部门。有关负责人承认，部分团队要照管两千多名居民，精力主要放在老年人和慢性病管理上，人员变动后没有及时通知，确属疏漏。社区卫生服务中心已派人上门致歉，并为两位老人更新了健康档案。
该负责人表示，今年将增招四十名全科医生，考核家庭医生时不再单看签约率，改以居民满意度为主。各团队的照片和电话会张贴在楼道里，三甲医院的两成专家号也将留给他们用于转诊。');
INSERT INTO "documents" VALUES(21,'f531b29ebdad710f','127.0.0.1:33025','127.0.0.1:33025/health/25.html','f71f5f77b57528ce','127.0.0.1:33025','2026-04-25','http://127.0.0.1:33025/health/25.html','生完孩子，出院前就辦好了所有手續',NULL,'[]','{}',NULL,'不用排隊，也不用複印材料，雲港區一位新手爸爸昨天在病床邊用十分鐘辦完了出院結算。妻子順產住院三天，總費用五千二百元，醫保報銷後自己只付了四百多元，分娩鎮痛也在報銷之列。
本月起，全市三甲醫院的產科推行床邊聯辦服務。護士推著工作車來到病房，家屬填一張表，就能同時申請出生證明、戶口登記和新生兒參保。寶寶在醫院完成的首次疫苗接種會自動記入電子檔案，下一針的時間和地點也將提前發到父母手機上。
產婦回家後一週內，所在社區的家庭醫生會上門訪視，查看嬰兒黃疸和母親的恢復情況。市醫保局表示，床邊辦理醫保報銷的做法下半年將擴大到骨科和老年病科，讓行動不便的患者少跑幾趟。');
INSERT INTO "documents" VALUES(22,'ba5c54b45f6578a6','127.0.0.1:33025','127.0.0.1:33025/health/24.html','81a225f85d90f1ba','127.0.0.1:33025','2026-04-21','http://127.0.0.1:33025/health/24.html','疫苗接种车开到了渔港',NULL,'[]','{}',NULL,'休渔期临近，渔船陆续回港，青屿县疾控中心把流动接种车停在了码头的制冰厂旁。昨天一天，就有一百八十多名船员和家属上车咨询，九十六人完成疫苗接种。
船员常年在海上，需要打好几针的疫苗很难按期打完。一位轮机员的乙肝疫苗只打了第一针，一拖就是大半年，医生查过记录，为他排好了后两针的日期，正好都在休渔期内。车上配有医用冰箱和急救药品，旁边的帐篷用作留观区，家庭医生趁着大家等候，顺便测了血压和血糖。
疾控人员说，很多人以为疫苗接种只是小孩子的事，其实成年人同样需要，上了年纪或患有慢性病的，还可以咨询肺炎和带状疱疹疫苗。接种车将在各渔港巡回到五月中旬，具体时间由村委会通知。');
INSERT INTO "documents" VALUES(23,'aacb84be072f24ea','127.0.0.1:33025','127.0.0.1:33025/football/26.html','a076e1ed9f7a0f24','127.0.0.1:33025','2026-04-27','http://127.0.0.1:33025/football/26.html','四球大胜，海鸥队升至联赛次席',NULL,'[]','{}',NULL,'澜川海鸥队踢出了开赛以来最痛快的一场球。昨晚足球联赛第八轮，他们坐镇主场四比零大胜上赛季季军，以十八分升至积分榜第二位，距离榜首只差两分。
九号中锋上半场梅开二度，转会以来已经打进七球。易边之后，队长远射扩大比分，客队随后获得的一个点球，则因视频助理裁判发现犯规地点在禁区外而被改为任意球。第八十六分钟，出自青训梯队的十八岁中场替补登场，第一次射门就打进了职业生涯首球，他一路跑到看台下，同当了多年球迷的爷爷抱在一起。
主教练称赞全队的逼抢做得坚决，但提醒大家赛季才过四分之一，现在谈升级为时尚早。五月份澜川海鸥队要在二十二天里踢六场比赛，其中四场是客场，阵容轮换将是新的考验。');
INSERT INTO "documents" VALUES(24,'99159baafc9be47c','127.0.0.1:33025','127.0.0.1:33025/football/25.html','99f0873b6f7bf5a0','127.0.0.1:33025','2026-04-23','http://127.0.0.1:33025/football/25.html','女足門將入選國家青年集訓隊',NULL,'[]','{}',NULL,'接到通知的時候，瀾川女足十九歲的門將正在洗手套。她把名單看了三遍，才給在青嶼縣養紫菜的父母打去電話。下個月，她將前往國家青年集訓隊報到，成為本市第一位獲得徵召的女足球員。
她小時候練的是排球，十二歲那年陪同學參加青訓梯隊選拔，被教練臨時叫去守門，從此沒再離開球場。本賽季足球聯賽前六輪，她三場不失球，還撲出過兩個點球。為了改進腳下技術，她每週都跟著瀾川海鷗隊的守門員教練加練兩次。
集訓期間她將缺席三場比賽，主教練表示全力支持，替補門將也已做好準備。此前有外地俱樂部詢問轉會的可能，她的答覆是先幫助女足完成保級。球迷協會打算在本週六的主場為她送行，橫幅已經做好了。');
INSERT INTO "documents" VALUES(25,'77664341bd24e10c','127.0.0.1:33025','127.0.0.1:33025/football/24.html','7d2b41f095455820','127.0.0.1:33025','2026-04-19','http://127.0.0.1:33025/football/24.html','球迷恳谈会开了三个小时',NULL,'[]','{}',NULL,'矿泉水为什么卖八元？夏天还会不会卖主力？昨天下午，澜川海鸥队举行一年一度的球迷恳谈会，六十名代表轮流发问，原定九十分钟的会议延长了一倍。
意见最集中的是主场服务。总经理当场答应，下一场起饮料降价，东门增开四条安检通道。有人抱怨，视频助理裁判核查时大屏幕只显示一行字，现场观众反而不如看电视的人明白。俱乐部表示已向足球联赛组委会申请，在视频助理裁判完成核查后播放相关画面。
谈到转会，主教练明确说，夏季窗口不会放走任何一名主力球员，还希望再添一名后腰。一位老球迷追问今年能不能升级，他想了想回答，名次不敢保证，但每场都会拼到终场。会上提出的二十三条建议，俱乐部将在一个月内逐条答复。');
INSERT INTO "documents" VALUES(26,'a1ad3e8449d9113b','127.0.0.1:33025','127.0.0.1:33025/ai/26.html','dbdbe4bde3d7b13a','127.0.0.1:33025','2026-04-29','http://127.0.0.1:33025/ai/26.html','一季度我市人工智能产业营收增长三成',NULL,'[]','{}',NULL,'市统计局昨天公布，今年一季度全市人工智能相关企业实现营业收入十九亿元，同比增长三成，企业数量增至一百六十家，从业人员首次突破八千人。
制造业的改造需求是主要动力。前三个月，全市新装工业机器人四百二十台，机器视觉设备订单接近翻番，建有专用5G网络的工厂达到二十八家。软件方面，大语言模型在外贸翻译和客户服务中的应用增长最快。年初起步的具身智能领域吸引了七家企业落户，但多数尚未形成收入。
分析人员指出，产业仍然过于集中在云港区，有经验的算法工程师也不好招。市里将在二季度组织技术人员下县进镇，逐厂了解需要，帮助传统企业找到合适的人工智能项目。');
INSERT INTO "documents" VALUES(27,'1cfefcf478355f5d','127.0.0.1:33025','127.0.0.1:33025/ai/25.html','298a8513fbb97415','127.0.0.1:33025','2026-04-21','http://127.0.0.1:33025/ai/25.html','人工智能博览会周末开幕 观展指南请收好',NULL,'[]','{}',NULL,'澜川人工智能博览会将于本周六在云港区会展馆开幕，为期三天，市民凭预约码免费入场。展馆每天上午九点开门，下午四点停止检票，儿童须由成年人陪同。
一号馆以具身智能为主题，观众可以看机器人爬楼梯、整理书架，也可以亲手操纵机械臂。二号馆集中展示工业机器人和机器视觉设备，现场将组装一条完整的自行车生产线。三号馆设有大语言模型体验区，并安排工程师解答求职和转行方面的问题。
主办方提示，具身智能演示每逢整点举行，观看时请勿越过黄线。想参观算力中心的市民可在南门登记，每天限两百人。周边车位紧张，建议乘坐公交车或从客运站换乘免费接驳车。');
INSERT INTO "documents" VALUES(28,'9ac18699c0f79c82','127.0.0.1:33025','127.0.0.1:33025/ai/24.html','85c20c9145dc63e1','127.0.0.1:33025','2026-04-13','http://127.0.0.1:33025/ai/24.html','中學生用機器視覺清點候鳥',NULL,'[]','{}',NULL,'灘塗上密密麻麻的水鳥究竟有多少隻？青嶼縣三名高中生用一台舊相機和自己編寫的機器視覺程序給出了答案，並在全市青少年人工智能競賽中獲得一等獎。
他們利用週末拍下六千張照片，請觀鳥協會的志願者幫忙辨認種類，整理成訓練數據。起初，神經網絡總把白色浮球當成白鷺，三個人便專門補拍了各種漂浮物，又加入陰天和逆光的場景。反覆修改五個月後，程序的計數結果與人工調查相差不到一成。
評委認為，這件作品的可貴之處在於如實記錄了每一次失敗。濕地保護站已決定在兩座觀測塔上試裝這套機器視覺設備，借助5G網絡傳送畫面，今年秋天候鳥南遷時就能派上用場。');
INSERT INTO "documents" VALUES(29,'c8f94d6b864b3af1','127.0.0.1:33025','127.0.0.1:33025/farming/26.html','e1cf463ab004e87a','127.0.0.1:33025','2026-04-28','http://127.0.0.1:33025/farming/26.html','本地小龙虾上市 稻虾共作见到回头钱',NULL,'[]','{}',NULL,'凌晨四点起笼，六点分拣，中午就端上了市区的餐桌。青屿县稻虾共作基地的第一批小龙虾本周上市，大个头的田边收购价达到每斤二十六元。
一位试点农户三天卖了四百多斤，虾苗钱已经收回近半。他说，起初邻居都在观望，这几天却不断有人来打听怎么挖沟。专业合作社与二十家餐馆签了供货协议，另有三成鲜虾加冰装箱，经农产品电商渠道发往周边城市。
县水产站提醒，五月中旬各地集中出货，价格多半会回落，达到规格的应及时捕捞，不要为了等行情而耽误水稻栽插。稻虾共作究竟划不划算，还要等秋天稻谷进仓后算总账，届时县里再决定明年是否扩大面积。');
INSERT INTO "documents" VALUES(30,'36cd00e0e7f6694d','127.0.0.1:33025','127.0.0.1:33025/farming/25.html','2f12e50a56d5adc6','127.0.0.1:33025','2026-04-23','http://127.0.0.1:33025/farming/25.html','山里娃有了自己的一亩田',NULL,'[]','{}',NULL,'一脚踩进泥里，有的孩子尖叫，有的怎么也拔不出腿。昨天下午，松溪镇中心小学把劳动课搬到了校门外，五年级学生要在这里亲手种下一亩水稻。
田是附近的专业合作社借给学校的，指导老师则是几位学生的爷爷奶奶。老人们拉起绳子，示范怎样分秧、怎样倒退着走。两节课下来，秧苗虽然插得歪歪扭扭，总算站满了整块田。校长说，镇上家家有茶园，可不少孩子从没下过水田，说不清米饭是怎么来的。
接下来，各小组要每周测量水稻的高度，记录虫害和天气，收割时再用数学课学到的方法估算粮食产量。镇乡村振兴办公室答应帮忙碾米，到时候全校师生都能尝上一碗自己种出来的饭。');
INSERT INTO "documents" VALUES(31,'0b5f1f3d7e5eac82','127.0.0.1:33025','127.0.0.1:33025/heritage/26.html','f921b0ea44e1c132','127.0.0.1:33025','2026-04-30','http://127.0.0.1:33025/heritage/26.html','青瓷传承人开窑 试烧宋代釉色',NULL,'[]','{}',NULL,'封门的砖一块块卸下，窑里传出细碎的开片声。昨天清晨，松溪青瓷烧制技艺的传承人捧出一只还带着余温的碗，与古窑遗址出土的残片放在一起，两者的颜色已经很难分辨。
这是他第十一次试烧。考古发掘中找到的釉料残块帮了大忙，化验表明，宋代窑工在釉里掺了当地的草木灰。他照此调整配方，又改用松柴连烧两天两夜，一窑三百件里，总算有四十多件达到了要求。
每件成品的底部都刻有今年的年份，以免日后被人冒充古董。其中十件将交给博物馆，供视障观众触摸。传承人说，这项非物质文化遗产过去全凭口传，如今他要把温度和配比都写下来，连同失败的记录一起留给徒弟。');
INSERT INTO "documents" VALUES(32,'77622c554b199086','127.0.0.1:33025','127.0.0.1:33025/farming/24.html','d0b3d99d113a8e2e','127.0.0.1:33025','2026-04-20','http://127.0.0.1:33025/farming/24.html','无人机飞过，半天施完千亩肥',NULL,'[]','{}',NULL,'嗡嗡声由远及近，一架无人机贴着秧苗掠过，把肥料均匀撒进水田。望潮区的早季水稻眼下进入分蘖期，农机专业合作社的六名飞手每天清早就要出门。
人工撒肥，一个人一天顶多完成二十亩，几架无人机配合，半天便能干完上千亩。连片的高标准农田里电线杆少，航线设好后几乎不用干预。作业之前，飞手还会先拍一遍苗情，长得弱的地方多施，长得旺的地方少施，每亩大约节省尿素三公斤。
一位七十岁的农户站在树荫下看完了全程，他家五亩水稻只花了四十元服务费。老人说，孩子们总劝他别种了，照这样还能再干几年。专业合作社最近又接到山区茶园的邀请，准备试着用无人机吊运鲜叶。');
INSERT INTO "documents" VALUES(33,'6aa2ce9a28abf9c8','127.0.0.1:33025','127.0.0.1:33025/heritage/25.html','8db7bbb1f43a6e23','127.0.0.1:33025','2026-04-24','http://127.0.0.1:33025/heritage/25.html','博物馆招募志愿讲解员四十名',NULL,'[]','{}',NULL,'市博物馆现面向社会招募志愿讲解员四十名，为下半年开幕的海洋文化遗产专题展做准备。凡年满十八周岁、口齿清楚、每月能够服务两次以上者均可报名，会讲外语、手语或本地方言的优先。
入选者将接受六周培训，内容涉及古窑遗址与青瓷外销、沉船遗址的发现经过、文物修复常识以及接待礼仪。授课人员均来自考古发掘一线，其间还安排一次实地考察。培训结束后须通过试讲，方可佩证上岗。
本项服务没有报酬，博物馆提供工作餐、交通补贴和意外保险。有意者请于五月十五日前到一楼服务台填写表格，并准备一段三分钟的讲述，介绍自己最喜欢的一件藏品。面试时间将以短信方式另行告知。');
INSERT INTO "documents" VALUES(34,'7f6939eabf59cc65','127.0.0.1:33025','127.0.0.1:33025/heritage/24.html','8c84321e7bf56851','127.0.0.1:33025','2026-04-20','http://127.0.0.1:33025/heritage/24.html','工地下面藏着明代城门',NULL,'[]','{}',NULL,'原本要建停车场的一块空地，挖出了地方志里记载的水门。市考古所昨天介绍，望潮区东河沿的考古发掘历时三个月，揭露出明代城墙基础四十米，以及一座可供小船进出的石砌门洞。
门洞两侧留有安放闸板的凹槽，底部密布防止沉降的松木桩。部分城砖印着烧造年份和工匠所属的县名，已送往博物馆清洗登记。专家认为，这次考古发掘确定了老城的东部边界，也说明当时的人已经懂得借助潮汐更换城内河水。
依照古城保护的有关规定，停车场将另行选址，原地改建为街头展示绿地。附近居民对此大多表示支持，同时希望停车难题不要因此搁置。区政府回应，将先协调两家单位在夜间开放内部车位。');
INSERT INTO "documents" VALUES(35,'30396c3c2d876e43','127.0.0.1:33025','127.0.0.1:33025/finance/26.html','def44b5165fdcf3c','127.0.0.1:33025','2026-04-28','http://127.0.0.1:33025/finance/26.html','一季度新增贷款更多流向制造业',NULL,'[]','{}',NULL,'今年头三个月，澜川市各项贷款增加二百六十亿元，其中近四成投向制造业。昨日公布的一季度金融数据还显示，新发放企业贷款利率平均为百分之三点一，处于有统计以来的低位。
资金便宜了，企业更新设备的意愿随之增强。云港区一家上市公司获得五年期贷款两亿元，用于改造船用电机车间；为它配套的十七家小微企业，也凭借应收账款从商业银行拿到了以数字人民币发放的贷款。居民方面，住房公积金贷款发放额增长一成八，消费贷款则基本持平，存款转向理财产品的势头有所放缓。
分析人士预计，二季度贷款利率继续下降的空间有限，银行之间比拼的将是审批效率和对行业的了解。他建议企业根据真实订单安排借款，避免因为利息低就盲目扩张。');
INSERT INTO "documents" VALUES(36,'9c3bf124114cbce1','127.0.0.1:33025','127.0.0.1:33025/finance/25.html','c488f82ae13c01de','127.0.0.1:33025','2026-04-16','http://127.0.0.1:33025/finance/25.html','数字人民币试点百日 开立钱包六十万个',NULL,'[]','{}',NULL,'试点满一百天，澜川市交出了第一份数字人民币答卷：累计开立个人钱包六十万个，受理商户一万八千家，交易金额九亿三千万元。除了日常购物，缴纳税款、缴存住房公积金等业务也已陆续接入。
不过，开了钱包并不等于经常使用。记者在云港区随机询问了三十位市民，每周都用的只有八人，其余多数表示领完红包就很少再打开。松溪镇一位超市店主反映，收银系统还没有改造，数字人民币账目需要单独核对，月底有些费事。
市金融部门回应，下一阶段不再单纯追求开户数量，也不允许商业银行向员工摊派推广任务，而是着力统一收款码，补贴小微企业更新设备。年内还将在邮轮码头设置自助兑换机，方便境外旅客使用数字人民币。');
INSERT INTO "documents" VALUES(37,'9bfd72397043342b','127.0.0.1:33025','127.0.0.1:33025/finance/24.html','93f50e1bec6cbe13','127.0.0.1:33025','2026-04-10','http://127.0.0.1:33025/finance/24.html','普惠金融風險補償資金增至五億元',NULL,'[]','{}',NULL,'銀行不敢貸，往往是怕壞帳無人分擔。市財政部門昨天宣布，將普惠金融風險補償資金由三億元增加到五億元，商業銀行向小微企業發放的首筆信用貸款如果出現損失，最高可獲得四成補償。
這項資金設立兩年來，已支持四千七百家小微企業獲得貸款，不良率保持在百分之一點三左右。新方案把家庭農場和返鄉創業者納入範圍，單戶上限提高到五百萬元，同時規定貸款利率不得超過約定水平，確保好處真正落到借款人身上。
有關負責人特別說明，補償的對象是銀行，企業的還款責任並不因此減免，惡意逃債仍將被依法追究。有需要的經營者可登錄市普惠金融服務平台填寫用款計劃，三個工作日內便會有客戶經理主動聯繫。');
INSERT INTO "documents" VALUES(38,'54dd322f41b43313','127.0.0.1:33025','127.0.0.1:33025/transit/26.html','8c3fea9ba08586de','127.0.0.1:33025','2026-04-29','http://127.0.0.1:33025/transit/26.html','五一出行提示：上岛避开上午 看海首选地铁',NULL,'[]','{}',NULL,'五一假期将至，市交通部门结合往年数据和酒店预订情况发布出行提示。预计四月三十日下午三时起，出城车流就会明显增多，当天的拥堵将比平日早晚高峰持续更久，赶火车的旅客至少应多留出四十分钟。
假期前两天的九时至十二时，跨海大桥往青屿县方向最容易排队。桥上发生轻微事故的，请把车移到紧急停靠带后报警，切勿停车观景拍照。前往海滨浴场的游客可乘地铁三号线到终点，再转免费接驳车；另有六条旅游公交线路每天运营至二十二时。
轨道交通方面，最大客流可能出现在五月二日晚间音乐节散场之后，届时各换乘站将增派志愿者，备用列车随时上线。返程时如果跨海大桥严重拥堵，步行游客还可以改乘加班轮渡回到市区。');
INSERT INTO "documents" VALUES(39,'d668cec8ad7e5967','127.0.0.1:33025','127.0.0.1:33025/transit/25.html','3812a13d0124caa9','127.0.0.1:33025','2026-04-23','http://127.0.0.1:33025/transit/25.html','未来五年交通规划征求意见 轨道连通各区县',NULL,'[]','{}',NULL,'五年后的澜川人怎样出门？昨日公布的综合交通规划草案提出，到规划期末，轨道交通和市域铁路总里程将达到一百六十公里，中心城区八成居民的通勤时间控制在四十五分钟以内。
草案列出的重点项目包括建成通往青屿县的市域铁路、将地铁三号线向北延伸两站，以及把望潮门换乘站扩建为综合枢纽。地面公交线路不再追求数量，而是重点改善准点率和接驳条件。对于呼声很高的第二座跨海大桥，草案只预留了通道，是否建设要看市域铁路通车后的分流效果。
编制单位解释，大型工程投资高，养护负担也重，必须以真实的客流需求为依据。相比之下，补齐人行道、增加自行车停放点花钱不多，见效更快，将被安排在前两年集中实施。');
INSERT INTO "documents" VALUES(40,'c3c6ada5d884b854','127.0.0.1:33025','127.0.0.1:33025/transit/24.html','0b564e70b16cd8f0','127.0.0.1:33025','2026-04-19','http://127.0.0.1:33025/transit/24.html','跟着盲人乘客坐一趟地铁',NULL,'[]','{}',NULL,'盲杖点到一排共享单车，她停了下来。昨天上午，一位视障按摩师受邀担任轨道交通体验员，从家门口乘公交车，再转地铁三号线去上班，几名车站管理人员跟在后面，一路记下她遇到的每个障碍。
进站以后的情况比路面好得多。盲道直通电梯，扶手上刻有盲文，工作人员把她送上车后，随即通知前方换乘站派人接应。不过她指出，客流大的时候广播容易被嘈杂声盖住，而在公交站台，几条公交线路的车同时进站，她根本分不清该上哪一辆。
这趟五十分钟的行程共找出十一个问题。交通部门当场答应，先在地铁三号线沿线的公交站加装语音提示器，调整换乘站的广播音量，并清理被占用的盲道。两个月后，她将沿原路再走一遍，检查整改效果。');
INSERT INTO "documents" VALUES(41,'5207a354be6e74a3','127.0.0.1:33025','127.0.0.1:33025/digest/3.html','b2977c2d3076d2ef','127.0.0.1:33025','2026-03-26','http://127.0.0.1:33025/digest/3.html','探访视频助理裁判的小屋',NULL,'[]','{}',NULL,'市体育场西看台下面有一间没有窗户的房间，比赛期间，连俱乐部总经理也不能进。上周足球联赛的媒体开放日，记者获准走进这里，看看视频助理裁判究竟怎样工作。
屋里摆着六块屏幕，三名工作人员并排而坐，手机一律锁在门外。一人紧盯直播画面，一人核查可疑动作，操作员则要在几秒钟内找出最清楚的角度。判断越位时，先确定传球瞬间，再对准攻守双方球员的身体画线。记者试了一次，花了四分钟，还选错了画面。
不少球迷以为比赛没有中断就是没有检查，其实每个进球都在后台核对过。一位视频助理裁判说，一场球下来要看二十多次回放，真正提醒主裁判的通常不到一次。他最满意的比赛，是主场观众完全忘了这间屋子的存在。');
INSERT INTO "documents" VALUES(42,'6b30a9b32df8b1e1','127.0.0.1:33025','127.0.0.1:33025/digest/6.html','ebe17c630d4b71c0','127.0.0.1:33025','2026-03-21','http://127.0.0.1:33025/digest/6.html','一周回顾：商业银行网点添了慢窗口',NULL,'[]','{}',NULL,'本报讯 别的窗口五分钟叫一个号，这个窗口却常常一办就是半小时。在望潮区一家商业银行的社区网点，专为老年人设置的慢窗口不考核办理速度，桌上备着老花镜、放大镜和大字版说明书。
昨天上午，一位八十岁的客户想把到期存款换成理财产品。柜员陪她逐题做完风险测评，得知这笔钱是留着做手术的，便建议她改存三个月定期，还把到期日写在了存折封套上。网点主任说，老人需要的往往不是更多选择，而是有人把话讲清楚。
目前，全市已有十四家商业银行完成网点适老化改造，为行动不便者提供上门服务三千余次。市银行业协会认为，照顾好不会用手机的人也是普惠金融的分内之事，今年将重点改造乡镇网点，并保留人工现金柜台。（有删节）');
CREATE TABLE draws (build TEXT PRIMARY KEY);
CREATE TABLE edits (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    made      TEXT NOT NULL,                     -- UTC
    kind      TEXT NOT NULL,
    words     TEXT NOT NULL,                     -- JSON array: the phrases, the name or the source
    regions   TEXT NOT NULL,                     -- JSON array: see citu/corrections/anchors.py
    documents TEXT NOT NULL                      -- JSON array of numbers
);
INSERT INTO "edits" VALUES(1,'2026-12-31T23:36:07+00:00','rename_region','["\u6211\u7684\u533a\u57df"]','[{"id": 0, "drawing": 1, "label": "\u5546\u4e1a\u94f6\u884c \u00b7 \u4e13\u4e1a\u5408\u4f5c\u793e \u00b7 \u865a\u62df\u7535\u5382", "size": 16, "sample": [13, 14, 37, 35, 17, 32, 2, 36, 30, 1, 10, 29, 19, 9, 42, 18], "newest": 42}]','[]');
INSERT INTO "edits" VALUES(2,'2026-12-31T23:36:07+00:00','move','["\u53e4\u57ce\u4fdd\u62a4\u4e0d\u8be5\u53ea\u5269\u4e0b\u4e00\u79cd\u5c0f\u5403\u8857"]','[{"id": 0, "drawing": 1, "label": "\u6211\u7684\u533a\u57df", "size": 16, "sample": [13, 14, 37, 35, 17, 32, 2, 36, 30, 1, 10, 29, 19, 9, 42, 18], "newest": 42}]','[12]');
INSERT INTO "edits" VALUES(3,'2026-12-31T23:36:07+00:00','exclude','["\u5f00\u5b66\u9996\u65e5 \u5341\u4e8c\u6761\u516c\u4ea4\u7ebf\u8def\u52a0\u5bc6\u73ed\u6b21"]','[]','[15]');
INSERT INTO "edits" VALUES(4,'2026-12-31T23:36:07+00:00','ban_phrase','["\u8db3\u7403\u8054\u8d5b"]','[]','[]');
INSERT INTO "edits" VALUES(5,'2026-12-31T23:36:07+00:00','add_phrase','["\u6f9c\u5ddd\u5e02"]','[]','[]');
INSERT INTO "edits" VALUES(6,'2026-12-31T23:36:07+00:00','merge_phrases','["\u8f68\u9053\u4ea4\u901a", "\u4eba\u5de5\u667a\u80fd"]','[]','[]');
INSERT INTO "edits" VALUES(7,'2026-12-31T23:36:07+00:00','merge_regions','[]','[{"id": 3, "drawing": 1, "label": "\u8f68\u9053\u4ea4\u901a \u00b7 \u673a\u5668\u89c6\u89c9 \u00b7 \u5177\u8eab\u667a\u80fd", "size": 5, "sample": [8, 26, 27, 7, 28], "newest": 42}, {"id": 1, "drawing": 1, "label": "\u5bb6\u5ead\u533b\u751f \u00b7 \u535a\u7269\u9986 \u00b7 \u6d77\u9e25\u961f", "size": 15, "sample": [6, 25, 23, 24, 5, 31, 20, 41, 34, 3, 33, 11, 21, 22, 4], "newest": 42}]','[]');
CREATE TABLE file_rows (
    document INTEGER PRIMARY KEY,
    mark     INTEGER NOT NULL,                   -- a hash of its text
    given    TEXT NOT NULL                       -- the id that the file gave it, if any
);
INSERT INTO "file_rows" VALUES(1,-5571780127223925873,'row-0');
INSERT INTO "file_rows" VALUES(2,-900716214100282942,'row-1');
INSERT INTO "file_rows" VALUES(3,-798482023432284357,'row-2');
INSERT INTO "file_rows" VALUES(4,4538518365698425007,'row-3');
INSERT INTO "file_rows" VALUES(5,3446718282558380214,'row-4');
INSERT INTO "file_rows" VALUES(6,638569967425011089,'row-5');
INSERT INTO "file_rows" VALUES(7,1823686815257010473,'row-6');
INSERT INTO "file_rows" VALUES(8,-1120718266055321206,'row-7');
INSERT INTO "file_rows" VALUES(9,-846793172676064546,'row-8');
INSERT INTO "file_rows" VALUES(10,5578951192822395692,'row-9');
INSERT INTO "file_rows" VALUES(11,-5414843825305756380,'row-10');
INSERT INTO "file_rows" VALUES(12,-3383279794764303333,'row-11');
INSERT INTO "file_rows" VALUES(13,9214827704834831408,'row-12');
INSERT INTO "file_rows" VALUES(14,-1849081486068726523,'row-13');
INSERT INTO "file_rows" VALUES(15,3194622303182932259,'row-14');
INSERT INTO "file_rows" VALUES(16,-4931325043955744985,'row-15');
CREATE TABLE links (
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    anchor TEXT NOT NULL,
    PRIMARY KEY (source, target)
) WITHOUT ROWID;
CREATE TABLE pages (
    number   INTEGER PRIMARY KEY,                -- in the order of discovery
    site     TEXT NOT NULL,
    key      TEXT NOT NULL UNIQUE,               -- the same for every spelling of the address
    url      TEXT NOT NULL,
    depth    INTEGER NOT NULL,                   -- links from a seed
    state    TEXT NOT NULL DEFAULT 'waiting'
             CHECK (state IN ('waiting', 'document', 'duplicate', 'list', 'skipped')),
    reason   TEXT,                               -- of a skip: a name in crawler.Reason
    detail   TEXT,
    document INTEGER REFERENCES documents,       -- that it gave, or that it repeats
    digest   TEXT,                               -- of its article
    parent   INTEGER,                            -- the page that it was first found on
    suspect  TEXT,                               -- its shape, if it may be part of an endless loop
    promise  REAL NOT NULL DEFAULT 0,            -- a focused crawl takes the highest first
    etag     TEXT,
    modified TEXT,                               -- its Last-Modified header
    checked  INTEGER NOT NULL DEFAULT 0,         -- the last update that asked for it
    news     TEXT CHECK (news IN ('added', 'changed', 'vanished', 'unchecked')),  -- what that update found
    visited  TEXT                                -- UTC
);
INSERT INTO "pages" VALUES(1,'127.0.0.1:33025','127.0.0.1:33025/','http://127.0.0.1:33025/',0,'list',NULL,NULL,NULL,NULL,NULL,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.633Z');
INSERT INTO "pages" VALUES(2,'127.0.0.1:33025','127.0.0.1:33025/energy/','http://127.0.0.1:33025/energy/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.673Z');
INSERT INTO "pages" VALUES(3,'127.0.0.1:33025','127.0.0.1:33025/health/','http://127.0.0.1:33025/health/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.705Z');
INSERT INTO "pages" VALUES(4,'127.0.0.1:33025','127.0.0.1:33025/football/','http://127.0.0.1:33025/football/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.953Z');
INSERT INTO "pages" VALUES(5,'127.0.0.1:33025','127.0.0.1:33025/ai/','http://127.0.0.1:33025/ai/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.737Z');
INSERT INTO "pages" VALUES(6,'127.0.0.1:33025','127.0.0.1:33025/farming/','http://127.0.0.1:33025/farming/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.762Z');
INSERT INTO "pages" VALUES(7,'127.0.0.1:33025','127.0.0.1:33025/heritage/','http://127.0.0.1:33025/heritage/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.789Z');
INSERT INTO "pages" VALUES(8,'127.0.0.1:33025','127.0.0.1:33025/finance/','http://127.0.0.1:33025/finance/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.813Z');
INSERT INTO "pages" VALUES(9,'127.0.0.1:33025','127.0.0.1:33025/transit/','http://127.0.0.1:33025/transit/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.837Z');
INSERT INTO "pages" VALUES(10,'127.0.0.1:33025','127.0.0.1:33025/digest/','http://127.0.0.1:33025/digest/',1,'list',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.881Z');
INSERT INTO "pages" VALUES(11,'127.0.0.1:33025','127.0.0.1:33025/energy/26.html','http://127.0.0.1:33025/energy/26.html',1,'document',NULL,NULL,17,'b223b3c10d39ff24',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.953Z');
INSERT INTO "pages" VALUES(12,'127.0.0.1:33025','127.0.0.1:33025/energy/25.html','http://127.0.0.1:33025/energy/25.html',1,'document',NULL,NULL,18,'0a237f1a9973dd37',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:03.980Z');
INSERT INTO "pages" VALUES(13,'127.0.0.1:33025','127.0.0.1:33025/energy/24.html','http://127.0.0.1:33025/energy/24.html',1,'document',NULL,NULL,19,'0dea6eb5cb93c5be',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.015Z');
INSERT INTO "pages" VALUES(14,'127.0.0.1:33025','127.0.0.1:33025/health/26.html','http://127.0.0.1:33025/health/26.html',1,'document',NULL,NULL,20,'023d82229b47659d',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.034Z');
INSERT INTO "pages" VALUES(15,'127.0.0.1:33025','127.0.0.1:33025/health/25.html','http://127.0.0.1:33025/health/25.html',1,'document',NULL,NULL,21,'f6a2f96f1a262395',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.046Z');
INSERT INTO "pages" VALUES(16,'127.0.0.1:33025','127.0.0.1:33025/health/24.html','http://127.0.0.1:33025/health/24.html',1,'document',NULL,NULL,22,'eeb44da81331de41',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.071Z');
INSERT INTO "pages" VALUES(17,'127.0.0.1:33025','127.0.0.1:33025/football/26.html','http://127.0.0.1:33025/football/26.html',1,'document',NULL,NULL,23,'54c7b0bd04ce7660',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.090Z');
INSERT INTO "pages" VALUES(18,'127.0.0.1:33025','127.0.0.1:33025/football/25.html','http://127.0.0.1:33025/football/25.html',1,'document',NULL,NULL,24,'c9f18b5e94476cf8',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.113Z');
INSERT INTO "pages" VALUES(19,'127.0.0.1:33025','127.0.0.1:33025/football/24.html','http://127.0.0.1:33025/football/24.html',1,'document',NULL,NULL,25,'4d9f0285112904e2',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.129Z');
INSERT INTO "pages" VALUES(20,'127.0.0.1:33025','127.0.0.1:33025/ai/26.html','http://127.0.0.1:33025/ai/26.html',1,'document',NULL,NULL,26,'39f2eec314db86e8',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.141Z');
INSERT INTO "pages" VALUES(21,'127.0.0.1:33025','127.0.0.1:33025/ai/25.html','http://127.0.0.1:33025/ai/25.html',1,'document',NULL,NULL,27,'9f4a81d95c6053b1',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.154Z');
INSERT INTO "pages" VALUES(22,'127.0.0.1:33025','127.0.0.1:33025/ai/24.html','http://127.0.0.1:33025/ai/24.html',1,'document',NULL,NULL,28,'1b1273d33aa315f6',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.169Z');
INSERT INTO "pages" VALUES(23,'127.0.0.1:33025','127.0.0.1:33025/farming/26.html','http://127.0.0.1:33025/farming/26.html',1,'document',NULL,NULL,29,'ebb33d19be311613',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.186Z');
INSERT INTO "pages" VALUES(24,'127.0.0.1:33025','127.0.0.1:33025/farming/25.html','http://127.0.0.1:33025/farming/25.html',1,'document',NULL,NULL,30,'14f19dd70de87a7e',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.199Z');
INSERT INTO "pages" VALUES(25,'127.0.0.1:33025','127.0.0.1:33025/farming/24.html','http://127.0.0.1:33025/farming/24.html',1,'document',NULL,NULL,32,'a6f6884689572601',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.249Z');
INSERT INTO "pages" VALUES(26,'127.0.0.1:33025','127.0.0.1:33025/heritage/26.html','http://127.0.0.1:33025/heritage/26.html',1,'document',NULL,NULL,31,'f2b796730422029f',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.214Z');
INSERT INTO "pages" VALUES(27,'127.0.0.1:33025','127.0.0.1:33025/heritage/25.html','http://127.0.0.1:33025/heritage/25.html',1,'document',NULL,NULL,33,'d928daaa2f9f07bd',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.265Z');
INSERT INTO "pages" VALUES(28,'127.0.0.1:33025','127.0.0.1:33025/heritage/24.html','http://127.0.0.1:33025/heritage/24.html',1,'document',NULL,NULL,34,'203e50eb02d8a85e',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.293Z');
INSERT INTO "pages" VALUES(29,'127.0.0.1:33025','127.0.0.1:33025/finance/26.html','http://127.0.0.1:33025/finance/26.html',1,'document',NULL,NULL,35,'da6ea809f4e0eb0d',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.313Z');
INSERT INTO "pages" VALUES(30,'127.0.0.1:33025','127.0.0.1:33025/finance/25.html','http://127.0.0.1:33025/finance/25.html',1,'document',NULL,NULL,36,'16a052da1b8f2556',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.329Z');
INSERT INTO "pages" VALUES(31,'127.0.0.1:33025','127.0.0.1:33025/finance/24.html','http://127.0.0.1:33025/finance/24.html',1,'document',NULL,NULL,37,'61d74eb56ae9be6f',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.342Z');
INSERT INTO "pages" VALUES(32,'127.0.0.1:33025','127.0.0.1:33025/transit/26.html','http://127.0.0.1:33025/transit/26.html',1,'document',NULL,NULL,38,'7227a777f32c047d',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.353Z');
INSERT INTO "pages" VALUES(33,'127.0.0.1:33025','127.0.0.1:33025/transit/25.html','http://127.0.0.1:33025/transit/25.html',1,'document',NULL,NULL,39,'6358f4ac911051ed',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.369Z');
INSERT INTO "pages" VALUES(34,'127.0.0.1:33025','127.0.0.1:33025/transit/24.html','http://127.0.0.1:33025/transit/24.html',1,'document',NULL,NULL,40,'b07e95c3d3eaa4cb',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.389Z');
INSERT INTO "pages" VALUES(35,'127.0.0.1:33025','127.0.0.1:33025/digest/3.html','http://127.0.0.1:33025/digest/3.html',1,'document',NULL,NULL,41,'a62f78b0283ac0e2',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.421Z');
INSERT INTO "pages" VALUES(36,'127.0.0.1:33025','127.0.0.1:33025/digest/6.html','http://127.0.0.1:33025/digest/6.html',1,'document',NULL,NULL,42,'bcf37b8663d745ab',1,NULL,0.0,NULL,NULL,0,NULL,'2026-12-31T23:36:04.430Z');
INSERT INTO "pages" VALUES(37,'127.0.0.1:33025','127.0.0.1:33025/digest/5.html','http://127.0.0.1:33025/digest/5.html',1,'waiting',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(38,'127.0.0.1:33025','127.0.0.1:33025/staff/login.html','http://127.0.0.1:33025/staff/login.html',1,'waiting',NULL,NULL,NULL,NULL,1,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(39,'127.0.0.1:33025','127.0.0.1:33025/energy/23.html','http://127.0.0.1:33025/energy/23.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(40,'127.0.0.1:33025','127.0.0.1:33025/energy/22.html','http://127.0.0.1:33025/energy/22.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(41,'127.0.0.1:33025','127.0.0.1:33025/energy/21.html','http://127.0.0.1:33025/energy/21.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(42,'127.0.0.1:33025','127.0.0.1:33025/energy/20.html','http://127.0.0.1:33025/energy/20.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(43,'127.0.0.1:33025','127.0.0.1:33025/energy/19.html','http://127.0.0.1:33025/energy/19.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(44,'127.0.0.1:33025','127.0.0.1:33025/energy/18.html','http://127.0.0.1:33025/energy/18.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(45,'127.0.0.1:33025','127.0.0.1:33025/energy/17.html','http://127.0.0.1:33025/energy/17.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(46,'127.0.0.1:33025','127.0.0.1:33025/energy/index_2.html','http://127.0.0.1:33025/energy/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(47,'127.0.0.1:33025','127.0.0.1:33025/energy/index_3.html','http://127.0.0.1:33025/energy/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,2,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(48,'127.0.0.1:33025','127.0.0.1:33025/health/23.html','http://127.0.0.1:33025/health/23.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(49,'127.0.0.1:33025','127.0.0.1:33025/health/22.html','http://127.0.0.1:33025/health/22.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(50,'127.0.0.1:33025','127.0.0.1:33025/health/21.html','http://127.0.0.1:33025/health/21.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(51,'127.0.0.1:33025','127.0.0.1:33025/health/20.html','http://127.0.0.1:33025/health/20.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(52,'127.0.0.1:33025','127.0.0.1:33025/health/19.html','http://127.0.0.1:33025/health/19.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(53,'127.0.0.1:33025','127.0.0.1:33025/health/18.html','http://127.0.0.1:33025/health/18.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(54,'127.0.0.1:33025','127.0.0.1:33025/health/17.html','http://127.0.0.1:33025/health/17.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(55,'127.0.0.1:33025','127.0.0.1:33025/health/index_2.html','http://127.0.0.1:33025/health/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(56,'127.0.0.1:33025','127.0.0.1:33025/health/index_3.html','http://127.0.0.1:33025/health/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,3,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(57,'127.0.0.1:33025','127.0.0.1:33025/ai/23.html','http://127.0.0.1:33025/ai/23.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(58,'127.0.0.1:33025','127.0.0.1:33025/ai/22.html','http://127.0.0.1:33025/ai/22.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(59,'127.0.0.1:33025','127.0.0.1:33025/ai/21.html','http://127.0.0.1:33025/ai/21.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(60,'127.0.0.1:33025','127.0.0.1:33025/ai/20.html','http://127.0.0.1:33025/ai/20.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(61,'127.0.0.1:33025','127.0.0.1:33025/ai/19.html','http://127.0.0.1:33025/ai/19.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(62,'127.0.0.1:33025','127.0.0.1:33025/ai/18.html','http://127.0.0.1:33025/ai/18.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(63,'127.0.0.1:33025','127.0.0.1:33025/ai/17.html','http://127.0.0.1:33025/ai/17.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(64,'127.0.0.1:33025','127.0.0.1:33025/ai/index_2.html','http://127.0.0.1:33025/ai/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(65,'127.0.0.1:33025','127.0.0.1:33025/ai/index_3.html','http://127.0.0.1:33025/ai/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,5,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(66,'127.0.0.1:33025','127.0.0.1:33025/farming/23.html','http://127.0.0.1:33025/farming/23.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(67,'127.0.0.1:33025','127.0.0.1:33025/farming/22.html','http://127.0.0.1:33025/farming/22.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(68,'127.0.0.1:33025','127.0.0.1:33025/farming/21.html','http://127.0.0.1:33025/farming/21.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(69,'127.0.0.1:33025','127.0.0.1:33025/farming/20.html','http://127.0.0.1:33025/farming/20.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(70,'127.0.0.1:33025','127.0.0.1:33025/farming/19.html','http://127.0.0.1:33025/farming/19.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(71,'127.0.0.1:33025','127.0.0.1:33025/farming/18.html','http://127.0.0.1:33025/farming/18.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(72,'127.0.0.1:33025','127.0.0.1:33025/farming/17.html','http://127.0.0.1:33025/farming/17.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(73,'127.0.0.1:33025','127.0.0.1:33025/farming/index_2.html','http://127.0.0.1:33025/farming/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(74,'127.0.0.1:33025','127.0.0.1:33025/farming/index_3.html','http://127.0.0.1:33025/farming/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,6,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(75,'127.0.0.1:33025','127.0.0.1:33025/heritage/23.html','http://127.0.0.1:33025/heritage/23.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(76,'127.0.0.1:33025','127.0.0.1:33025/heritage/22.html','http://127.0.0.1:33025/heritage/22.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(77,'127.0.0.1:33025','127.0.0.1:33025/heritage/21.html','http://127.0.0.1:33025/heritage/21.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(78,'127.0.0.1:33025','127.0.0.1:33025/heritage/20.html','http://127.0.0.1:33025/heritage/20.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(79,'127.0.0.1:33025','127.0.0.1:33025/heritage/19.html','http://127.0.0.1:33025/heritage/19.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(80,'127.0.0.1:33025','127.0.0.1:33025/heritage/18.html','http://127.0.0.1:33025/heritage/18.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(81,'127.0.0.1:33025','127.0.0.1:33025/heritage/17.html','http://127.0.0.1:33025/heritage/17.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(82,'127.0.0.1:33025','127.0.0.1:33025/heritage/index_2.html','http://127.0.0.1:33025/heritage/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(83,'127.0.0.1:33025','127.0.0.1:33025/heritage/index_3.html','http://127.0.0.1:33025/heritage/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,7,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(84,'127.0.0.1:33025','127.0.0.1:33025/finance/23.html','http://127.0.0.1:33025/finance/23.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(85,'127.0.0.1:33025','127.0.0.1:33025/finance/22.html','http://127.0.0.1:33025/finance/22.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(86,'127.0.0.1:33025','127.0.0.1:33025/finance/21.html','http://127.0.0.1:33025/finance/21.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(87,'127.0.0.1:33025','127.0.0.1:33025/finance/20.html','http://127.0.0.1:33025/finance/20.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(88,'127.0.0.1:33025','127.0.0.1:33025/finance/19.html','http://127.0.0.1:33025/finance/19.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(89,'127.0.0.1:33025','127.0.0.1:33025/finance/18.html','http://127.0.0.1:33025/finance/18.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(90,'127.0.0.1:33025','127.0.0.1:33025/finance/17.html','http://127.0.0.1:33025/finance/17.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(91,'127.0.0.1:33025','127.0.0.1:33025/finance/index_2.html','http://127.0.0.1:33025/finance/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(92,'127.0.0.1:33025','127.0.0.1:33025/finance/index_3.html','http://127.0.0.1:33025/finance/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,8,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(93,'127.0.0.1:33025','127.0.0.1:33025/transit/23.html','http://127.0.0.1:33025/transit/23.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(94,'127.0.0.1:33025','127.0.0.1:33025/transit/22.html','http://127.0.0.1:33025/transit/22.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(95,'127.0.0.1:33025','127.0.0.1:33025/transit/21.html','http://127.0.0.1:33025/transit/21.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(96,'127.0.0.1:33025','127.0.0.1:33025/transit/20.html','http://127.0.0.1:33025/transit/20.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(97,'127.0.0.1:33025','127.0.0.1:33025/transit/19.html','http://127.0.0.1:33025/transit/19.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(98,'127.0.0.1:33025','127.0.0.1:33025/transit/18.html','http://127.0.0.1:33025/transit/18.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(99,'127.0.0.1:33025','127.0.0.1:33025/transit/17.html','http://127.0.0.1:33025/transit/17.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(100,'127.0.0.1:33025','127.0.0.1:33025/transit/index_2.html','http://127.0.0.1:33025/transit/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(101,'127.0.0.1:33025','127.0.0.1:33025/transit/index_3.html','http://127.0.0.1:33025/transit/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,9,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(102,'127.0.0.1:33025','127.0.0.1:33025/digest/2.html','http://127.0.0.1:33025/digest/2.html',2,'waiting',NULL,NULL,NULL,NULL,10,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(103,'127.0.0.1:33025','127.0.0.1:33025/digest/4.html','http://127.0.0.1:33025/digest/4.html',2,'waiting',NULL,NULL,NULL,NULL,10,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(104,'127.0.0.1:33025','127.0.0.1:33025/digest/1.html','http://127.0.0.1:33025/digest/1.html',2,'waiting',NULL,NULL,NULL,NULL,10,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(105,'127.0.0.1:33025','127.0.0.1:33025/football/23.html','http://127.0.0.1:33025/football/23.html',2,'waiting',NULL,NULL,NULL,NULL,17,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(106,'127.0.0.1:33025','127.0.0.1:33025/football/22.html','http://127.0.0.1:33025/football/22.html',2,'waiting',NULL,NULL,NULL,NULL,18,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(107,'127.0.0.1:33025','127.0.0.1:33025/football/21.html','http://127.0.0.1:33025/football/21.html',2,'waiting',NULL,NULL,NULL,NULL,19,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(108,'127.0.0.1:33025','127.0.0.1:33025/football/20.html','http://127.0.0.1:33025/football/20.html',2,'waiting',NULL,NULL,NULL,NULL,4,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(109,'127.0.0.1:33025','127.0.0.1:33025/football/19.html','http://127.0.0.1:33025/football/19.html',2,'waiting',NULL,NULL,NULL,NULL,4,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(110,'127.0.0.1:33025','127.0.0.1:33025/football/18.html','http://127.0.0.1:33025/football/18.html',2,'waiting',NULL,NULL,NULL,NULL,4,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(111,'127.0.0.1:33025','127.0.0.1:33025/football/17.html','http://127.0.0.1:33025/football/17.html',2,'waiting',NULL,NULL,NULL,NULL,4,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(112,'127.0.0.1:33025','127.0.0.1:33025/football/index_2.html','http://127.0.0.1:33025/football/index_2.html',2,'waiting',NULL,NULL,NULL,NULL,4,NULL,0.0,NULL,NULL,0,NULL,NULL);
INSERT INTO "pages" VALUES(113,'127.0.0.1:33025','127.0.0.1:33025/football/index_3.html','http://127.0.0.1:33025/football/index_3.html',2,'waiting',NULL,NULL,NULL,NULL,4,NULL,0.0,NULL,NULL,0,NULL,NULL);
CREATE TABLE past_places (
    document INTEGER PRIMARY KEY,
    digest   TEXT NOT NULL,
    region   INTEGER NOT NULL,
    x        REAL,
    y        REAL
);
INSERT INTO "past_places" VALUES(1,'1a0233d74d81e26c',0,45.2319,32.9391);
INSERT INTO "past_places" VALUES(2,'e076ec83d52c8669',0,49.5837,39.4881);
INSERT INTO "past_places" VALUES(3,'3f8175ca1b482244',1,76.9543,15.7271);
INSERT INTO "past_places" VALUES(4,'1c632d1760984594',1,84.2465,17.3753);
INSERT INTO "past_places" VALUES(5,'107607a72dbc8e5b',1,90.0312,50.7884);
INSERT INTO "past_places" VALUES(6,'f1b3270efcfd06ed',1,100.2158,44.4354);
INSERT INTO "past_places" VALUES(7,'aa0d368c6df08325',3,68.5068,83.6946);
INSERT INTO "past_places" VALUES(8,'c346a4a311ecfada',3,58.2953,90.0644);
INSERT INTO "past_places" VALUES(9,'da7eedd562d83d27',0,20.0705,16.1212);
INSERT INTO "past_places" VALUES(10,'34e6e7788348b5f2',0,21.1584,31.6991);
INSERT INTO "past_places" VALUES(11,'c22582f5b82f85c1',1,113.2928,30.0812);
INSERT INTO "past_places" VALUES(12,'e85d9882b6735037',1,112.3287,16.2765);
INSERT INTO "past_places" VALUES(13,'88ff883e232be96f',0,14.6306,49.7569);
INSERT INTO "past_places" VALUES(14,'3fae02b22b63d5bc',0,15.7186,65.3348);
INSERT INTO "past_places" VALUES(15,'a234b60702059335',2,91.4016,89.9918);
INSERT INTO "past_places" VALUES(16,'a0c1c1577c16dd35',2,109.8976,84.7219);
INSERT INTO "past_places" VALUES(17,'57c709a8d8f5985b',0,46.3198,48.517);
INSERT INTO "past_places" VALUES(18,'813d89756fd0eee8',0,37.003,31.0792);
INSERT INTO "past_places" VALUES(19,'dca033bb0ba82db8',0,50.6717,55.066);
INSERT INTO "past_places" VALUES(20,'2d6e4ba674fed6f9',1,88.103,23.1789);
INSERT INTO "past_places" VALUES(21,'f71f5f77b57528ce',1,77.9184,29.5318);
INSERT INTO "past_places" VALUES(22,'81a225f85d90f1ba',1,74.0619,23.7283);
INSERT INTO "past_places" VALUES(23,'a076e1ed9f7a0f24',1,97.3234,52.4366);
INSERT INTO "past_places" VALUES(24,'99f0873b6f7bf5a0',1,86.1747,44.9848);
INSERT INTO "past_places" VALUES(25,'7d2b41f095455820',1,110.4004,38.0824);
INSERT INTO "past_places" VALUES(26,'dbdbe4bde3d7b13a',3,54.4286,84.2455);
INSERT INTO "past_places" VALUES(27,'298a8513fbb97415',3,61.7401,85.898);
INSERT INTO "past_places" VALUES(28,'85c20c9145dc63e1',3,64.6401,77.8757);
INSERT INTO "past_places" VALUES(29,'e1cf463ab004e87a',0,16.8066,25.1501);
INSERT INTO "past_places" VALUES(30,'2f12e50a56d5adc6',0,35.915,15.5013);
INSERT INTO "past_places" VALUES(31,'f921b0ea44e1c132',1,116.1852,22.0801);
INSERT INTO "past_places" VALUES(32,'d0b3d99d113a8e2e',0,28.2993,17.9811);
INSERT INTO "past_places" VALUES(33,'8db7bbb1f43a6e23',1,109.4363,24.2777);
INSERT INTO "past_places" VALUES(34,'8c84321e7bf56851',1,102.1441,22.6295);
INSERT INTO "past_places" VALUES(35,'def44b5165fdcf3c',0,18.9825,56.3059);
INSERT INTO "past_places" VALUES(36,'c488f82ae13c01de',0,22.2464,47.277);
INSERT INTO "past_places" VALUES(37,'93f50e1bec6cbe13',0,23.3344,62.855);
INSERT INTO "past_places" VALUES(38,'8c3fea9ba08586de',2,118.4095,90.4113);
INSERT INTO "past_places" VALUES(39,'3812a13d0124caa9',2,107.6893,90.8307);
INSERT INTO "past_places" VALUES(40,'0b564e70b16cd8f0',2,99.1774,85.1414);
INSERT INTO "past_places" VALUES(41,'b2977c2d3076d2ef',1,114.2569,43.886);
INSERT INTO "past_places" VALUES(42,'ebe17c630d4b71c0',0,17.8945,40.728);
CREATE TABLE past_regions (
    id      INTEGER PRIMARY KEY,
    parent  INTEGER,
    colour  INTEGER NOT NULL,
    label   TEXT NOT NULL,
    outline TEXT NOT NULL
);
INSERT INTO "past_regions" VALUES(0,NULL,3,'["商业银行","专业合作社","虚拟电厂"]','[[[1.2615,93.0475],[2.684,92.8511],[4.0675,92.5741],[5.4117,92.2189],[6.7161,91.788],[7.9842,91.2899],[9.2199,90.733],[10.4271,90.1253],[11.6101,89.4749],[12.77,88.7839],[13.9077,88.0546],[15.0224,87.2853],[16.1131,86.4743],[17.1818,85.6254],[18.2308,84.7422],[19.2687,83.8399],[20.3045,82.9339],[21.3512,82.0468],[22.4218,81.201],[23.526,80.4135],[24.6735,79.701],[25.8644,79.0637],[27.0987,78.5016],[28.3671,77.9984],[29.6601,77.5379],[30.9658,77.0993],[32.2722,76.6621],[33.5734,76.2157],[34.8634,75.75],[36.1458,75.2712],[37.4242,74.7854],[38.708,74.3089],[40.0064,73.8578],[41.3267,73.4447],[42.6763,73.082],[44.0545,72.7691],[45.4609,72.5051],[46.8872,72.2754],[48.3251,72.0656],[49.763,71.8553],[51.1893,71.6245],[52.5958,71.3577],[53.9742,71.0397],[55.3243,70.6681],[56.6458,70.2403],[57.9468,69.7669],[59.2352,69.2587],[60.5224,68.7315],[61.8194,68.2014],[63.133,67.6793],[64.4699,67.1758],[65.8278,66.6908],[67.2045,66.2238],[68.5905,65.7658],[68.298,64.3365],[68.0207,62.9108],[67.7737,61.4923],[67.5635,60.0828],[67.3971,58.6841],[67.2708,57.2958],[67.1813,55.9175],[67.1201,54.5475],[67.0785,53.1842],[67.0486,51.8259],[67.0223,50.4709],[66.9919,49.1181],[66.9497,47.7666],[66.885,46.416],[66.787,45.0656],[66.6426,43.7155],[66.4385,42.3654],[66.1657,41.0154],[65.8148,39.6653],[65.3868,38.3153],[64.8827,36.9653],[64.3138,35.6153],[63.6913,34.2652],[63.0326,32.9152],[62.355,31.5652],[61.6773,30.2152],[61.0186,28.8651],[60.3962,27.5151],[59.8272,26.1651],[59.3231,24.8151],[58.8952,23.465],[58.5443,22.115],[58.2714,20.765],[58.0675,19.415],[57.9233,18.0649],[57.8261,16.7149],[57.7629,15.3649],[57.7244,14.0148],[57.7012,12.6647],[57.6891,11.3143],[57.6841,9.9636],[57.6854,8.6122],[57.6922,7.2594],[57.7064,5.9044],[57.73,4.5461],[57.7688,3.1827],[57.8288,1.8128],[57.9179,0.4345],[57.9573,0.0],[6.0,0.0],[5.4119,0.0289],[4.8295,0.1153],[4.2583,0.2584],[3.7039,0.4567],[3.1716,0.7085],[2.6666,1.0112],[2.1936,1.3619],[1.7574,1.7574],[1.3619,2.1936],[1.0112,2.6666],[0.7085,3.1716],[0.4567,3.7039],[0.2584,4.2583],[0.1153,4.8295],[0.0289,5.4119],[0.0,6.0],[0.0,93.1518]]]');
INSERT INTO "past_regions" VALUES(1,NULL,2,'["足球联赛","家庭医生","博物馆"]','[[[57.9179,0.4345],[57.8288,1.8128],[57.7688,3.1827],[57.73,4.5461],[57.7064,5.9044],[57.6922,7.2594],[57.6854,8.6122],[57.6841,9.9636],[57.6891,11.3143],[57.7012,12.6647],[57.7244,14.0148],[57.7629,15.3649],[57.8261,16.7149],[57.9233,18.0649],[58.0675,19.415],[58.2714,20.765],[58.5443,22.115],[58.8952,23.465],[59.3231,24.8151],[59.8272,26.1651],[60.3962,27.5151],[61.0186,28.8651],[61.6773,30.2152],[62.355,31.5652],[63.0326,32.9152],[63.6913,34.2652],[64.3138,35.6153],[64.8827,36.9653],[65.3868,38.3153],[65.8148,39.6653],[66.1657,41.0154],[66.4385,42.3654],[66.6426,43.7155],[66.787,45.0656],[66.885,46.416],[66.9497,47.7666],[66.9919,49.1181],[67.0223,50.4709],[67.0486,51.8259],[67.0785,53.1842],[67.1201,54.5475],[67.1813,55.9175],[67.2708,57.2958],[67.3971,58.6841],[67.5635,60.0828],[67.7737,61.4923],[68.0207,62.9108],[68.298,64.3365],[68.5905,65.7658],[69.712,66.7084],[70.8451,67.6294],[72.0009,68.5073],[73.1874,69.3292],[74.4125,70.082],[75.677,70.7665],[76.982,71.3832],[78.3202,71.9452],[79.6843,72.4659],[81.0614,72.9659],[82.4475,72.5079],[83.8241,72.0409],[85.182,71.5559],[86.5189,71.0525],[87.8325,70.5304],[89.1296,70.0005],[90.417,69.4737],[91.7061,68.9665],[93.0084,68.4954],[94.3329,68.0728],[95.6885,67.7109],[97.0775,67.4112],[98.5018,67.1751],[99.9567,66.9938],[101.4377,66.8584],[102.9363,66.7541],[104.4442,66.6665],[105.9517,66.5796],[107.4491,66.4777],[108.927,66.3481],[110.3761,66.1779],[111.7891,65.9626],[113.1588,65.6976],[114.4823,65.3898],[115.7568,65.046],[116.985,64.679],[118.1696,64.3016],[119.3174,63.9212],[120.4351,63.5451],[121.5272,63.3309],[122.598,63.436],[123.6561,63.7008],[124.7099,63.9658],[125.7638,64.2307],[126.8218,64.4956],[127.8927,64.6028],[128.9848,64.3947],[130.1025,64.0299],[131.2502,63.6668],[132.4347,63.3161],[133.6627,62.9888],[134.9367,62.7006],[135.0,62.6894],[135.0,6.0],[134.9711,5.4119],[134.8847,4.8295],[134.7416,4.2583],[134.5433,3.7039],[134.2915,3.1716],[133.9888,2.6666],[133.6381,2.1936],[133.2426,1.7574],[132.8064,1.3619],[132.3334,1.0112],[131.8284,0.7085],[131.2961,0.4567],[130.7417,0.2584],[130.1705,0.1153],[129.5881,0.0289],[129.0,0.0],[57.9573,0.0]]]');
INSERT INTO "past_regions" VALUES(2,NULL,1,'["轨道交通","公交线路","地铁"]','[[[134.9367,62.7006],[133.6627,62.9888],[132.4347,63.3161],[131.2502,63.6668],[130.1025,64.0299],[128.9848,64.3947],[127.8927,64.6028],[126.8218,64.4956],[125.7638,64.2307],[124.7099,63.9658],[123.6561,63.7008],[122.598,63.436],[121.5272,63.3309],[120.4351,63.5451],[119.3174,63.9212],[118.1696,64.3016],[116.985,64.679],[115.7568,65.046],[114.4823,65.3898],[113.1588,65.6976],[111.7891,65.9626],[110.3761,66.1779],[108.927,66.3481],[107.4491,66.4777],[105.9517,66.5796],[104.4442,66.6665],[102.9363,66.7541],[101.4377,66.8584],[99.9567,66.9938],[98.5018,67.1751],[97.0775,67.4112],[95.6885,67.7109],[94.3329,68.0728],[93.0084,68.4954],[91.7061,68.9665],[90.417,69.4737],[89.1296,70.0005],[87.8325,70.5304],[86.5189,71.0525],[85.182,71.5559],[83.8241,72.0409],[82.4475,72.5079],[81.0614,72.9659],[80.8256,74.3953],[80.617,75.821],[80.4626,77.2395],[80.3781,78.649],[80.3791,80.0476],[80.4626,81.4359],[80.6255,82.8142],[80.8483,84.1842],[81.1115,85.5476],[81.3904,86.906],[81.6606,88.2611],[81.9059,89.6141],[82.1102,90.9663],[82.2708,92.3184],[82.385,93.6715],[82.4568,95.0266],[82.4904,96.385],[82.4871,97.7483],[82.4481,99.1183],[82.3983,100.0],[129.0,100.0],[129.5881,99.9711],[130.1705,99.8847],[130.7417,99.7416],[131.2961,99.5433],[131.8284,99.2915],[132.3334,98.9888],[132.8064,98.6381],[133.2426,98.2426],[133.6381,97.8064],[133.9888,97.3334],[134.2915,96.8284],[134.5433,96.2961],[134.7416,95.7417],[134.8847,95.1705],[134.9711,94.5881],[135.0,94.0],[135.0,62.6894]]]');
INSERT INTO "past_regions" VALUES(3,NULL,0,'["人工智能","机器视觉","具身智能"]','[[[82.4481,99.1183],[82.4871,97.7483],[82.4904,96.385],[82.4568,95.0266],[82.385,93.6715],[82.2708,92.3184],[82.1102,90.9663],[81.9059,89.6141],[81.6606,88.2611],[81.3904,86.906],[81.1115,85.5476],[80.8483,84.1842],[80.6255,82.8142],[80.4626,81.4359],[80.3791,80.0476],[80.3781,78.649],[80.4626,77.2395],[80.617,75.821],[80.8256,74.3953],[81.0614,72.9659],[79.6843,72.4659],[78.3202,71.9452],[76.982,71.3832],[75.677,70.7665],[74.4125,70.082],[73.1874,69.3292],[72.0009,68.5073],[70.8451,67.6294],[69.712,66.7084],[68.5905,65.7658],[67.2045,66.2238],[65.8278,66.6908],[64.4699,67.1758],[63.133,67.6793],[61.8194,68.2014],[60.5224,68.7315],[59.2352,69.2587],[57.9468,69.7669],[56.6458,70.2403],[55.3243,70.6681],[53.9742,71.0397],[52.5958,71.3577],[51.1893,71.6245],[49.763,71.8553],[48.3251,72.0656],[46.8872,72.2754],[45.4609,72.5051],[44.0545,72.7691],[42.6763,73.082],[41.3267,73.4447],[40.0064,73.8578],[38.708,74.3089],[37.4242,74.7854],[36.1458,75.2712],[34.8634,75.75],[33.5734,76.2157],[32.2722,76.6621],[30.9658,77.0993],[29.6601,77.5379],[28.3671,77.9984],[27.0987,78.5016],[25.8644,79.0637],[24.6735,79.701],[23.526,80.4135],[22.4218,81.201],[21.3512,82.0468],[20.3045,82.9339],[19.2687,83.8399],[18.2308,84.7422],[17.1818,85.6254],[16.1131,86.4743],[15.0224,87.2853],[13.9077,88.0546],[12.77,88.7839],[11.6101,89.4749],[10.4271,90.1253],[9.2199,90.733],[7.9842,91.2899],[6.7161,91.788],[5.4117,92.2189],[4.0675,92.5741],[2.684,92.8511],[1.2615,93.0475],[0.0,93.1518],[0.0,94.0],[0.0289,94.5881],[0.1153,95.1705],[0.2584,95.7417],[0.4567,96.2961],[0.7085,96.8284],[1.0112,97.3334],[1.3619,97.8064],[1.7574,98.2426],[2.1936,98.6381],[2.6666,98.9888],[3.1716,99.2915],[3.7039,99.5433],[4.2583,99.7416],[4.8295,99.8847],[5.4119,99.9711],[6.0,100.0],[82.3983,100.0]]]');
CREATE TABLE readings (
    key      TEXT NOT NULL UNIQUE,               -- of the page
    document INTEGER NOT NULL REFERENCES documents,
    source   TEXT NOT NULL,
    series   TEXT,                               -- shared by the pages of one article
    part     INTEGER NOT NULL,                   -- orders them
    digest   TEXT NOT NULL,
    settled  INTEGER NOT NULL,                   -- 1 once its lines have been counted
    url      TEXT,
    date     TEXT,
    title    TEXT NOT NULL,
    text     TEXT NOT NULL
);
INSERT INTO "readings" VALUES('127.0.0.1:33025/energy/26.html',17,'127.0.0.1:33025',NULL,0,'64cd30a929d473fe',1,'http://127.0.0.1:33025/energy/26.html','2026-04-29','一季度新能源發電量佔比突破四成','瀾川人每用十度電，就有四度來自風和陽光。市能源部門昨日通報，今年第一季度全市新能源發電量達到十四億千瓦時，較去年同期增長三成六。其中海上風電貢獻約七成，光伏發電接近三成，新增裝機主要來自工廠屋頂。
發得多，還要用得掉。春節期間企業停工，中午一度出現電力過剩，調度中心安排儲能電站滿負荷充電，又透過虛擬電廠引導充電樁降價攬客，使新能源利用率保持在百分之九十七以上。
通報也指出，松溪鎮部分線路的容量已近飽和，新的光伏發電項目需要排隊並網，變電站擴建工程將在九月完工。面對即將到來的夏季用電高峰，虛擬電廠計劃再接入兩百棟商業樓宇，六月中旬進行一次全市聯合測試。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/energy/25.html',18,'127.0.0.1:33025',NULL,0,'d928901e94077901',1,'http://127.0.0.1:33025/energy/25.html','2026-04-22','风机脚下养出第一网大黄鱼','网箱缓缓升出水面，金灿灿的大黄鱼翻起一片水花。昨天，青屿县海上风电场里的试验牧场迎来首次收获，八千公斤鲜鱼还没靠岸就被订购一空。
这座网箱安放在四台风机之间，投饵机和水下摄像头用的都是风电场的电，养殖工人搭乘运维船往返，省下不少油钱。外海水流急，鱼的活动量大，肉质紧实，售价比近岸养殖的高出一倍。研究人员还观察到，风机基础上长满了牡蛎和海藻，引来成群的小鱼。
海上风电占用海域较广，怎样与渔业相处一直是个难题。县海洋部门表示，水下噪声对鱼类的长期影响仍需监测，若今年台风季网箱经受住考验，将再投放六座，并优先吸收因建设海上风电而转产的渔民入股。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/energy/24.html',19,'127.0.0.1:33025',NULL,0,'ab587239652385d9',1,'http://127.0.0.1:33025/energy/24.html','2026-04-15','三问虚拟电厂：普通家庭能参加吗','虚拟电厂下月起向居民开放报名的消息传出后，本报热线接到许多咨询。记者挑出三个常见问题，请运营中心的工程师作答。
哪些家庭可以参加？只要装有智能电表，并且有可联网的空调、热水器或自用充电桩就行，首批名额五千户。会不会突然被断电？不会，虚拟电厂只在用电高峰前发出邀请，住户同意后才微调设备，例如把空调调高一度，每次最长两小时，觉得热了随时可以调回来。
能拿到多少钱？系统会对照平日同一时段的用电量，每少用一度奖励两元，直接抵扣电费，一个夏天估计在百元左右。家里有屋顶光伏发电和储能设备的，收益还会高些。工程师特别提醒，报名不收任何费用，索要押金的都是骗局。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/health/26.html',20,'127.0.0.1:33025',NULL,0,'ff557f4ea0126ca0',1,'http://127.0.0.1:33025/health/26.html','2026-04-30','读者来信：签了约，还想认得我的医生','编辑同志：我住在望潮区，前年在小区门口签了家庭医生，可两年里只接到过一次电话，连医生长什么样都不知道。上个月老伴头晕，我照着卡片上的号码打过去，才听说那位医生早已调走。签约的人数年年增加，服务能不能也跟上？
本报把来信转给了区卫生部门。有关负责人承认，部分团队要照管两千多名居民，精力主要放在老年人和慢性病管理上，人员变动后没有及时通知，确属疏漏。社区卫生服务中心已派人上门致歉，并为两位老人更新了健康档案。
该负责人表示，今年将增招四十名全科医生，考核家庭医生时不再单看签约率，改以居民满意度为主。各团队的照片和电话会张贴在楼道里，三甲医院的两成专家号也将留给他们用于转诊。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/health/25.html',21,'127.0.0.1:33025',NULL,0,'8ff68e518006bc38',1,'http://127.0.0.1:33025/health/25.html','2026-04-25','生完孩子，出院前就辦好了所有手續','不用排隊，也不用複印材料，雲港區一位新手爸爸昨天在病床邊用十分鐘辦完了出院結算。妻子順產住院三天，總費用五千二百元，醫保報銷後自己只付了四百多元，分娩鎮痛也在報銷之列。
本月起，全市三甲醫院的產科推行床邊聯辦服務。護士推著工作車來到病房，家屬填一張表，就能同時申請出生證明、戶口登記和新生兒參保。寶寶在醫院完成的首次疫苗接種會自動記入電子檔案，下一針的時間和地點也將提前發到父母手機上。
產婦回家後一週內，所在社區的家庭醫生會上門訪視，查看嬰兒黃疸和母親的恢復情況。市醫保局表示，床邊辦理醫保報銷的做法下半年將擴大到骨科和老年病科，讓行動不便的患者少跑幾趟。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/health/24.html',22,'127.0.0.1:33025',NULL,0,'567e7451d00b3573',1,'http://127.0.0.1:33025/health/24.html','2026-04-21','疫苗接种车开到了渔港','休渔期临近，渔船陆续回港，青屿县疾控中心把流动接种车停在了码头的制冰厂旁。昨天一天，就有一百八十多名船员和家属上车咨询，九十六人完成疫苗接种。
船员常年在海上，需要打好几针的疫苗很难按期打完。一位轮机员的乙肝疫苗只打了第一针，一拖就是大半年，医生查过记录，为他排好了后两针的日期，正好都在休渔期内。车上配有医用冰箱和急救药品，旁边的帐篷用作留观区，家庭医生趁着大家等候，顺便测了血压和血糖。
疾控人员说，很多人以为疫苗接种只是小孩子的事，其实成年人同样需要，上了年纪或患有慢性病的，还可以咨询肺炎和带状疱疹疫苗。接种车将在各渔港巡回到五月中旬，具体时间由村委会通知。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/football/26.html',23,'127.0.0.1:33025',NULL,0,'447781225b0b0d82',1,'http://127.0.0.1:33025/football/26.html','2026-04-27','四球大胜，海鸥队升至联赛次席','澜川海鸥队踢出了开赛以来最痛快的一场球。昨晚足球联赛第八轮，他们坐镇主场四比零大胜上赛季季军，以十八分升至积分榜第二位，距离榜首只差两分。
九号中锋上半场梅开二度，转会以来已经打进七球。易边之后，队长远射扩大比分，客队随后获得的一个点球，则因视频助理裁判发现犯规地点在禁区外而被改为任意球。第八十六分钟，出自青训梯队的十八岁中场替补登场，第一次射门就打进了职业生涯首球，他一路跑到看台下，同当了多年球迷的爷爷抱在一起。
主教练称赞全队的逼抢做得坚决，但提醒大家赛季才过四分之一，现在谈升级为时尚早。五月份澜川海鸥队要在二十二天里踢六场比赛，其中四场是客场，阵容轮换将是新的考验。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/football/25.html',24,'127.0.0.1:33025',NULL,0,'5417af731c282e29',1,'http://127.0.0.1:33025/football/25.html','2026-04-23','女足門將入選國家青年集訓隊','接到通知的時候，瀾川女足十九歲的門將正在洗手套。她把名單看了三遍，才給在青嶼縣養紫菜的父母打去電話。下個月，她將前往國家青年集訓隊報到，成為本市第一位獲得徵召的女足球員。
她小時候練的是排球，十二歲那年陪同學參加青訓梯隊選拔，被教練臨時叫去守門，從此沒再離開球場。本賽季足球聯賽前六輪，她三場不失球，還撲出過兩個點球。為了改進腳下技術，她每週都跟著瀾川海鷗隊的守門員教練加練兩次。
集訓期間她將缺席三場比賽，主教練表示全力支持，替補門將也已做好準備。此前有外地俱樂部詢問轉會的可能，她的答覆是先幫助女足完成保級。球迷協會打算在本週六的主場為她送行，橫幅已經做好了。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/football/24.html',25,'127.0.0.1:33025',NULL,0,'b24fd099ab6fa6b3',1,'http://127.0.0.1:33025/football/24.html','2026-04-19','球迷恳谈会开了三个小时','矿泉水为什么卖八元？夏天还会不会卖主力？昨天下午，澜川海鸥队举行一年一度的球迷恳谈会，六十名代表轮流发问，原定九十分钟的会议延长了一倍。
意见最集中的是主场服务。总经理当场答应，下一场起饮料降价，东门增开四条安检通道。有人抱怨，视频助理裁判核查时大屏幕只显示一行字，现场观众反而不如看电视的人明白。俱乐部表示已向足球联赛组委会申请，在视频助理裁判完成核查后播放相关画面。
谈到转会，主教练明确说，夏季窗口不会放走任何一名主力球员，还希望再添一名后腰。一位老球迷追问今年能不能升级，他想了想回答，名次不敢保证，但每场都会拼到终场。会上提出的二十三条建议，俱乐部将在一个月内逐条答复。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/ai/26.html',26,'127.0.0.1:33025',NULL,0,'8710ed6a80224a7e',1,'http://127.0.0.1:33025/ai/26.html','2026-04-29','一季度我市人工智能产业营收增长三成','市统计局昨天公布，今年一季度全市人工智能相关企业实现营业收入十九亿元，同比增长三成，企业数量增至一百六十家，从业人员首次突破八千人。
制造业的改造需求是主要动力。前三个月，全市新装工业机器人四百二十台，机器视觉设备订单接近翻番，建有专用5G网络的工厂达到二十八家。软件方面，大语言模型在外贸翻译和客户服务中的应用增长最快。年初起步的具身智能领域吸引了七家企业落户，但多数尚未形成收入。
分析人员指出，产业仍然过于集中在云港区，有经验的算法工程师也不好招。市里将在二季度组织技术人员下县进镇，逐厂了解需要，帮助传统企业找到合适的人工智能项目。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/ai/25.html',27,'127.0.0.1:33025',NULL,0,'aad913e99ff879ef',1,'http://127.0.0.1:33025/ai/25.html','2026-04-21','人工智能博览会周末开幕 观展指南请收好','澜川人工智能博览会将于本周六在云港区会展馆开幕，为期三天，市民凭预约码免费入场。展馆每天上午九点开门，下午四点停止检票，儿童须由成年人陪同。
一号馆以具身智能为主题，观众可以看机器人爬楼梯、整理书架，也可以亲手操纵机械臂。二号馆集中展示工业机器人和机器视觉设备，现场将组装一条完整的自行车生产线。三号馆设有大语言模型体验区，并安排工程师解答求职和转行方面的问题。
主办方提示，具身智能演示每逢整点举行，观看时请勿越过黄线。想参观算力中心的市民可在南门登记，每天限两百人。周边车位紧张，建议乘坐公交车或从客运站换乘免费接驳车。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/ai/24.html',28,'127.0.0.1:33025',NULL,0,'9d512870ddafe7c6',1,'http://127.0.0.1:33025/ai/24.html','2026-04-13','中學生用機器視覺清點候鳥','灘塗上密密麻麻的水鳥究竟有多少隻？青嶼縣三名高中生用一台舊相機和自己編寫的機器視覺程序給出了答案，並在全市青少年人工智能競賽中獲得一等獎。
他們利用週末拍下六千張照片，請觀鳥協會的志願者幫忙辨認種類，整理成訓練數據。起初，神經網絡總把白色浮球當成白鷺，三個人便專門補拍了各種漂浮物，又加入陰天和逆光的場景。反覆修改五個月後，程序的計數結果與人工調查相差不到一成。
評委認為，這件作品的可貴之處在於如實記錄了每一次失敗。濕地保護站已決定在兩座觀測塔上試裝這套機器視覺設備，借助5G網絡傳送畫面，今年秋天候鳥南遷時就能派上用場。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/farming/26.html',29,'127.0.0.1:33025',NULL,0,'7ec64dc31b34d1f6',1,'http://127.0.0.1:33025/farming/26.html','2026-04-28','本地小龙虾上市 稻虾共作见到回头钱','凌晨四点起笼，六点分拣，中午就端上了市区的餐桌。青屿县稻虾共作基地的第一批小龙虾本周上市，大个头的田边收购价达到每斤二十六元。
一位试点农户三天卖了四百多斤，虾苗钱已经收回近半。他说，起初邻居都在观望，这几天却不断有人来打听怎么挖沟。专业合作社与二十家餐馆签了供货协议，另有三成鲜虾加冰装箱，经农产品电商渠道发往周边城市。
县水产站提醒，五月中旬各地集中出货，价格多半会回落，达到规格的应及时捕捞，不要为了等行情而耽误水稻栽插。稻虾共作究竟划不划算，还要等秋天稻谷进仓后算总账，届时县里再决定明年是否扩大面积。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/farming/25.html',30,'127.0.0.1:33025',NULL,0,'d7a24f5aa119e598',1,'http://127.0.0.1:33025/farming/25.html','2026-04-23','山里娃有了自己的一亩田','一脚踩进泥里，有的孩子尖叫，有的怎么也拔不出腿。昨天下午，松溪镇中心小学把劳动课搬到了校门外，五年级学生要在这里亲手种下一亩水稻。
田是附近的专业合作社借给学校的，指导老师则是几位学生的爷爷奶奶。老人们拉起绳子，示范怎样分秧、怎样倒退着走。两节课下来，秧苗虽然插得歪歪扭扭，总算站满了整块田。校长说，镇上家家有茶园，可不少孩子从没下过水田，说不清米饭是怎么来的。
接下来，各小组要每周测量水稻的高度，记录虫害和天气，收割时再用数学课学到的方法估算粮食产量。镇乡村振兴办公室答应帮忙碾米，到时候全校师生都能尝上一碗自己种出来的饭。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/heritage/26.html',31,'127.0.0.1:33025',NULL,0,'0f37d8bdec861c6b',1,'http://127.0.0.1:33025/heritage/26.html','2026-04-30','青瓷传承人开窑 试烧宋代釉色','封门的砖一块块卸下，窑里传出细碎的开片声。昨天清晨，松溪青瓷烧制技艺的传承人捧出一只还带着余温的碗，与古窑遗址出土的残片放在一起，两者的颜色已经很难分辨。
这是他第十一次试烧。考古发掘中找到的釉料残块帮了大忙，化验表明，宋代窑工在釉里掺了当地的草木灰。他照此调整配方，又改用松柴连烧两天两夜，一窑三百件里，总算有四十多件达到了要求。
每件成品的底部都刻有今年的年份，以免日后被人冒充古董。其中十件将交给博物馆，供视障观众触摸。传承人说，这项非物质文化遗产过去全凭口传，如今他要把温度和配比都写下来，连同失败的记录一起留给徒弟。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/farming/24.html',32,'127.0.0.1:33025',NULL,0,'46d2f8f2622e910d',1,'http://127.0.0.1:33025/farming/24.html','2026-04-20','无人机飞过，半天施完千亩肥','嗡嗡声由远及近，一架无人机贴着秧苗掠过，把肥料均匀撒进水田。望潮区的早季水稻眼下进入分蘖期，农机专业合作社的六名飞手每天清早就要出门。
人工撒肥，一个人一天顶多完成二十亩，几架无人机配合，半天便能干完上千亩。连片的高标准农田里电线杆少，航线设好后几乎不用干预。作业之前，飞手还会先拍一遍苗情，长得弱的地方多施，长得旺的地方少施，每亩大约节省尿素三公斤。
一位七十岁的农户站在树荫下看完了全程，他家五亩水稻只花了四十元服务费。老人说，孩子们总劝他别种了，照这样还能再干几年。专业合作社最近又接到山区茶园的邀请，准备试着用无人机吊运鲜叶。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/heritage/25.html',33,'127.0.0.1:33025',NULL,0,'47b61c5740b46ded',1,'http://127.0.0.1:33025/heritage/25.html','2026-04-24','博物馆招募志愿讲解员四十名','市博物馆现面向社会招募志愿讲解员四十名，为下半年开幕的海洋文化遗产专题展做准备。凡年满十八周岁、口齿清楚、每月能够服务两次以上者均可报名，会讲外语、手语或本地方言的优先。
入选者将接受六周培训，内容涉及古窑遗址与青瓷外销、沉船遗址的发现经过、文物修复常识以及接待礼仪。授课人员均来自考古发掘一线，其间还安排一次实地考察。培训结束后须通过试讲，方可佩证上岗。
本项服务没有报酬，博物馆提供工作餐、交通补贴和意外保险。有意者请于五月十五日前到一楼服务台填写表格，并准备一段三分钟的讲述，介绍自己最喜欢的一件藏品。面试时间将以短信方式另行告知。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/heritage/24.html',34,'127.0.0.1:33025',NULL,0,'ce4e5df0193bf45f',1,'http://127.0.0.1:33025/heritage/24.html','2026-04-20','工地下面藏着明代城门','原本要建停车场的一块空地，挖出了地方志里记载的水门。市考古所昨天介绍，望潮区东河沿的考古发掘历时三个月，揭露出明代城墙基础四十米，以及一座可供小船进出的石砌门洞。
门洞两侧留有安放闸板的凹槽，底部密布防止沉降的松木桩。部分城砖印着烧造年份和工匠所属的县名，已送往博物馆清洗登记。专家认为，这次考古发掘确定了老城的东部边界，也说明当时的人已经懂得借助潮汐更换城内河水。
依照古城保护的有关规定，停车场将另行选址，原地改建为街头展示绿地。附近居民对此大多表示支持，同时希望停车难题不要因此搁置。区政府回应，将先协调两家单位在夜间开放内部车位。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/finance/26.html',35,'127.0.0.1:33025',NULL,0,'e2916160274ecbe7',1,'http://127.0.0.1:33025/finance/26.html','2026-04-28','一季度新增贷款更多流向制造业','今年头三个月，澜川市各项贷款增加二百六十亿元，其中近四成投向制造业。昨日公布的一季度金融数据还显示，新发放企业贷款利率平均为百分之三点一，处于有统计以来的低位。
资金便宜了，企业更新设备的意愿随之增强。云港区一家上市公司获得五年期贷款两亿元，用于改造船用电机车间；为它配套的十七家小微企业，也凭借应收账款从商业银行拿到了以数字人民币发放的贷款。居民方面，住房公积金贷款发放额增长一成八，消费贷款则基本持平，存款转向理财产品的势头有所放缓。
分析人士预计，二季度贷款利率继续下降的空间有限，银行之间比拼的将是审批效率和对行业的了解。他建议企业根据真实订单安排借款，避免因为利息低就盲目扩张。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/finance/25.html',36,'127.0.0.1:33025',NULL,0,'df56b3fb50856978',1,'http://127.0.0.1:33025/finance/25.html','2026-04-16','数字人民币试点百日 开立钱包六十万个','试点满一百天，澜川市交出了第一份数字人民币答卷：累计开立个人钱包六十万个，受理商户一万八千家，交易金额九亿三千万元。除了日常购物，缴纳税款、缴存住房公积金等业务也已陆续接入。
不过，开了钱包并不等于经常使用。记者在云港区随机询问了三十位市民，每周都用的只有八人，其余多数表示领完红包就很少再打开。松溪镇一位超市店主反映，收银系统还没有改造，数字人民币账目需要单独核对，月底有些费事。
市金融部门回应，下一阶段不再单纯追求开户数量，也不允许商业银行向员工摊派推广任务，而是着力统一收款码，补贴小微企业更新设备。年内还将在邮轮码头设置自助兑换机，方便境外旅客使用数字人民币。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/finance/24.html',37,'127.0.0.1:33025',NULL,0,'9a5ff6844f558eac',1,'http://127.0.0.1:33025/finance/24.html','2026-04-10','普惠金融風險補償資金增至五億元','銀行不敢貸，往往是怕壞帳無人分擔。市財政部門昨天宣布，將普惠金融風險補償資金由三億元增加到五億元，商業銀行向小微企業發放的首筆信用貸款如果出現損失，最高可獲得四成補償。
這項資金設立兩年來，已支持四千七百家小微企業獲得貸款，不良率保持在百分之一點三左右。新方案把家庭農場和返鄉創業者納入範圍，單戶上限提高到五百萬元，同時規定貸款利率不得超過約定水平，確保好處真正落到借款人身上。
有關負責人特別說明，補償的對象是銀行，企業的還款責任並不因此減免，惡意逃債仍將被依法追究。有需要的經營者可登錄市普惠金融服務平台填寫用款計劃，三個工作日內便會有客戶經理主動聯繫。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/transit/26.html',38,'127.0.0.1:33025',NULL,0,'d52e296a80b3e174',1,'http://127.0.0.1:33025/transit/26.html','2026-04-29','五一出行提示：上岛避开上午 看海首选地铁','五一假期将至，市交通部门结合往年数据和酒店预订情况发布出行提示。预计四月三十日下午三时起，出城车流就会明显增多，当天的拥堵将比平日早晚高峰持续更久，赶火车的旅客至少应多留出四十分钟。
假期前两天的九时至十二时，跨海大桥往青屿县方向最容易排队。桥上发生轻微事故的，请把车移到紧急停靠带后报警，切勿停车观景拍照。前往海滨浴场的游客可乘地铁三号线到终点，再转免费接驳车；另有六条旅游公交线路每天运营至二十二时。
轨道交通方面，最大客流可能出现在五月二日晚间音乐节散场之后，届时各换乘站将增派志愿者，备用列车随时上线。返程时如果跨海大桥严重拥堵，步行游客还可以改乘加班轮渡回到市区。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/transit/25.html',39,'127.0.0.1:33025',NULL,0,'07d98f9c829b5a19',1,'http://127.0.0.1:33025/transit/25.html','2026-04-23','未来五年交通规划征求意见 轨道连通各区县','五年后的澜川人怎样出门？昨日公布的综合交通规划草案提出，到规划期末，轨道交通和市域铁路总里程将达到一百六十公里，中心城区八成居民的通勤时间控制在四十五分钟以内。
草案列出的重点项目包括建成通往青屿县的市域铁路、将地铁三号线向北延伸两站，以及把望潮门换乘站扩建为综合枢纽。地面公交线路不再追求数量，而是重点改善准点率和接驳条件。对于呼声很高的第二座跨海大桥，草案只预留了通道，是否建设要看市域铁路通车后的分流效果。
编制单位解释，大型工程投资高，养护负担也重，必须以真实的客流需求为依据。相比之下，补齐人行道、增加自行车停放点花钱不多，见效更快，将被安排在前两年集中实施。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/transit/24.html',40,'127.0.0.1:33025',NULL,0,'49e9e49fc403a8af',1,'http://127.0.0.1:33025/transit/24.html','2026-04-19','跟着盲人乘客坐一趟地铁','盲杖点到一排共享单车，她停了下来。昨天上午，一位视障按摩师受邀担任轨道交通体验员，从家门口乘公交车，再转地铁三号线去上班，几名车站管理人员跟在后面，一路记下她遇到的每个障碍。
进站以后的情况比路面好得多。盲道直通电梯，扶手上刻有盲文，工作人员把她送上车后，随即通知前方换乘站派人接应。不过她指出，客流大的时候广播容易被嘈杂声盖住，而在公交站台，几条公交线路的车同时进站，她根本分不清该上哪一辆。
这趟五十分钟的行程共找出十一个问题。交通部门当场答应，先在地铁三号线沿线的公交站加装语音提示器，调整换乘站的广播音量，并清理被占用的盲道。两个月后，她将沿原路再走一遍，检查整改效果。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/digest/3.html',41,'127.0.0.1:33025',NULL,0,'3f39f75505d3c2f8',1,'http://127.0.0.1:33025/digest/3.html','2026-03-26','探访视频助理裁判的小屋','市体育场西看台下面有一间没有窗户的房间，比赛期间，连俱乐部总经理也不能进。上周足球联赛的媒体开放日，记者获准走进这里，看看视频助理裁判究竟怎样工作。
屋里摆着六块屏幕，三名工作人员并排而坐，手机一律锁在门外。一人紧盯直播画面，一人核查可疑动作，操作员则要在几秒钟内找出最清楚的角度。判断越位时，先确定传球瞬间，再对准攻守双方球员的身体画线。记者试了一次，花了四分钟，还选错了画面。
不少球迷以为比赛没有中断就是没有检查，其实每个进球都在后台核对过。一位视频助理裁判说，一场球下来要看二十多次回放，真正提醒主裁判的通常不到一次。他最满意的比赛，是主场观众完全忘了这间屋子的存在。');
INSERT INTO "readings" VALUES('127.0.0.1:33025/digest/6.html',42,'127.0.0.1:33025',NULL,0,'96ce830e1e092202',1,'http://127.0.0.1:33025/digest/6.html','2026-03-21','一周回顾：商业银行网点添了慢窗口','本报讯 别的窗口五分钟叫一个号，这个窗口却常常一办就是半小时。在望潮区一家商业银行的社区网点，专为老年人设置的慢窗口不考核办理速度，桌上备着老花镜、放大镜和大字版说明书。
昨天上午，一位八十岁的客户想把到期存款换成理财产品。柜员陪她逐题做完风险测评，得知这笔钱是留着做手术的，便建议她改存三个月定期，还把到期日写在了存折封套上。网点主任说，老人需要的往往不是更多选择，而是有人把话讲清楚。
目前，全市已有十四家商业银行完成网点适老化改造，为行动不便者提供上门服务三千余次。市银行业协会认为，照顾好不会用手机的人也是普惠金融的分内之事，今年将重点改造乡镇网点，并保留人工现金柜台。（有删节）');
CREATE TABLE revisions (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL,
    mark     TEXT NOT NULL                       -- its digest before the change
);
CREATE TABLE seeds (
    url  TEXT PRIMARY KEY,
    site TEXT NOT NULL,                          -- the origin of its documents
    run  INTEGER NOT NULL,                       -- the last crawl that started from it, counted from 1
    settings TEXT NOT NULL DEFAULT '{}'          -- of that crawl: JSON object
);
INSERT INTO "seeds" VALUES('http://127.0.0.1:33025/','127.0.0.1:33025',1,'{"max_pages": 36, "depth": null, "delay": null, "max_bytes": 10485760, "timeout": 30.0, "max_minutes": null, "strategy": null, "keywords": [], "leave_sites": false, "crossover": 0.5, "mutation": 0.5}');
CREATE TABLE shapes (
    shape    TEXT PRIMARY KEY,
    barren   INTEGER NOT NULL,                   -- suspects read since the last article
    articles INTEGER NOT NULL
);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/energy?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025?',0,26);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/health?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/football?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/ai?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/farming?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/heritage?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/finance?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/transit?',0,3);
INSERT INTO "shapes" VALUES('127.0.0.1:33025/0.html/digest?',0,2);
CREATE TABLE trials (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,  -- in the order of showing
    document INTEGER NOT NULL UNIQUE,
    offers   TEXT NOT NULL,                      -- JSON object: method → phrases
    verdicts TEXT NOT NULL DEFAULT '{}',         -- JSON object: phrase → "wrong" or "good"
    judged   INTEGER NOT NULL DEFAULT 0,         -- 1 once the verdicts are final
    text     TEXT NOT NULL                       -- as the methods read it: the document may change later
);
CREATE TABLE updates (
    number    INTEGER PRIMARY KEY,
    run       INTEGER NOT NULL,                  -- the last crawl before it
    last_page INTEGER NOT NULL,                  -- the last that crawls found: higher ones are new
    finished  TEXT                               -- UTC
);
CREATE INDEX documents_vanished ON documents (vanished) WHERE vanished IS NOT NULL;
CREATE INDEX file_rows_by_mark ON file_rows (mark);
CREATE TRIGGER document_changed AFTER UPDATE OF source, date, title, category, columns, text ON documents
BEGIN INSERT INTO revisions (document, mark) VALUES (old.number, old.digest); END;
CREATE TRIGGER document_deleted AFTER DELETE ON documents
BEGIN INSERT INTO revisions (document, mark) VALUES (old.number, old.digest); END;
CREATE INDEX pages_waiting ON pages (site, depth, number) WHERE state = 'waiting';
CREATE INDEX pages_by_state ON pages (state, reason);
CREATE INDEX pages_by_digest ON pages (site, digest) WHERE state = 'document';
CREATE INDEX pages_by_document ON pages (document) WHERE document IS NOT NULL;
CREATE INDEX pages_suspect ON pages (suspect, state, reason) WHERE suspect IS NOT NULL;
CREATE INDEX readings_by_document ON readings (document);
CREATE INDEX readings_by_series ON readings (series) WHERE series IS NOT NULL;
CREATE INDEX readings_by_source ON readings (source, settled);
CREATE INDEX pages_promising ON pages (promise DESC, number) WHERE state = 'waiting';
CREATE INDEX pages_promising_by_site ON pages (site, promise DESC, number) WHERE state = 'waiting';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',42);
INSERT INTO "sqlite_sequence" VALUES('builds',1);
INSERT INTO "sqlite_sequence" VALUES('edits',7);
COMMIT;
