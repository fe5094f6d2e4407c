-- A used SQLite installation of emberjudge 0.1.0, without the built-in problems. Never edit or regenerate it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE blob_chunks (
	digest TEXT NOT NULL,
	position INTEGER NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_blob_chunks PRIMARY KEY (digest, position),
	CONSTRAINT fk_blob_chunks_digest FOREIGN KEY(digest) REFERENCES blobs (digest) ON DELETE CASCADE
);
INSERT INTO "blob_chunks" VALUES('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2',0,X'330A');
INSERT INTO "blob_chunks" VALUES('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81',0,X'3220330A');
INSERT INTO "blob_chunks" VALUES('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06',0,X'350A');
INSERT INTO "blob_chunks" VALUES('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a',0,X'3120320A');
INSERT INTO "blob_chunks" VALUES('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58',0,X'370A');
INSERT INTO "blob_chunks" VALUES('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600',0,X'3320340A');
CREATE TABLE blobs (
	digest TEXT NOT NULL,
	staged_at DATETIME,
	CONSTRAINT pk_blobs PRIMARY KEY (digest)
);
INSERT INTO "blobs" VALUES('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2',NULL);
INSERT INTO "blobs" VALUES('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81',NULL);
INSERT INTO "blobs" VALUES('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06',NULL);
INSERT INTO "blobs" VALUES('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a',NULL);
INSERT INTO "blobs" VALUES('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58',NULL);
INSERT INTO "blobs" VALUES('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600',NULL);
CREATE TABLE problem_versions (
	slug TEXT NOT NULL,
	version INTEGER NOT NULL,
	built_in BOOLEAN NOT NULL,
	fingerprint TEXT NOT NULL,
	given_fingerprint TEXT NOT NULL,
	created_at DATETIME NOT NULL,
	body TEXT NOT NULL,
	CONSTRAINT pk_problem_versions PRIMARY KEY (slug, version),
	CONSTRAINT fk_problem_versions_slug FOREIGN KEY(slug) REFERENCES problems (slug)
);
INSERT INTO "problem_versions" VALUES('sum',1,0,'3183d4ff4d626b5ab683ca73abe6dbb618ec07a0a5b310f4fcba200adaf6a3df','3183d4ff4d626b5ab683ca73abe6dbb618ec07a0a5b310f4fcba200adaf6a3df','2027-01-02 07:29:00.013915','{"title":{"en":"Sum","zh":"求和"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":500,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[],"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[],"explanation":{}}],"groups":[],"checker":null,"validators":[],"generator":null,"solutions":[{"name":"accepted/reference.py","source":"a, b = map(int, input().split())\nprint(a + b)\n","expected":"accepted"}],"mistakes":[{"name":"multiplies","hint":{"en":"Add.","zh":"加。"},"sources":["a, b = map(int, input().split())\nprint(a * b)\n"],"approximate":false}],"pool":[],"editorial":{"und":"Add them."},"pitfalls":{},"starter":{},"reveal":"solved"}');
INSERT INTO "problem_versions" VALUES('sum',2,0,'bfab1a92794728dbef517f2c733f366bd88411454ff4320c5d288c9a4303de28','bfab1a92794728dbef517f2c733f366bd88411454ff4320c5d288c9a4303de28','2027-01-02 07:29:00.070751','{"title":{"en":"Sum","zh":"求和"},"statement":{"und":"Print $a + b$."},"images":{},"tags":["basics"],"difficulty":null,"credit":"","time_limit_ms":500,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":1e-6,"relative_tolerance":1e-6},"checker_args":[],"validator_args":[],"explanation":{}},{"name":"secret/a/1","group":"a","sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":1e-6,"relative_tolerance":1e-6},"checker_args":[],"validator_args":[],"explanation":{}},{"name":"secret/b/1","group":"b","sample":false,"input":{"digest":"ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600","size":4},"answer":{"digest":"10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58","size":2},"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":1e-6,"relative_tolerance":1e-6},"checker_args":[],"validator_args":[],"explanation":{}}],"groups":[{"name":"a","points":50.0,"rule":"all","requires":[]},{"name":"b","points":50.0,"rule":"all","requires":[]}],"checker":null,"validators":[{"name":"validate.py","entry":"validate.py","files":{"validate.py":"exit(42 if len(input().split()) == 2 else 43)\n"}}],"generator":null,"solutions":[{"name":"accepted/reference.py","source":"a, b = map(int, input().split())\nprint(a + b)\n","expected":"accepted"}],"mistakes":[{"name":"multiplies","hint":{"en":"Add.","zh":"加。"},"sources":["a, b = map(int, input().split())\nprint(a * b)\n"],"approximate":false}],"pool":[],"editorial":{"und":"Add them."},"pitfalls":{},"starter":{},"reveal":"solved"}');
CREATE TABLE problems (
	slug TEXT NOT NULL,
	version INTEGER NOT NULL,
	listed BOOLEAN NOT NULL,
	submissions INTEGER NOT NULL,
	accepted INTEGER NOT NULL,
	summary TEXT NOT NULL,
	CONSTRAINT pk_problems PRIMARY KEY (slug)
);
INSERT INTO "problems" VALUES('sum',2,1,6,1,'{"title":{"en":"Sum","zh":"求和"},"tags":["basics"],"difficulty":null,"time_limit_ms":500,"memory_limit_mb":256}');
CREATE TABLE submission_contents (
	id INTEGER NOT NULL,
	source BLOB NOT NULL,
	result TEXT,
	CONSTRAINT pk_submission_contents PRIMARY KEY (id),
	CONSTRAINT fk_submission_contents_id FOREIGN KEY(id) REFERENCES submissions (id)
);
INSERT INTO "submission_contents" VALUES(1,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B2062290A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":8568,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":8648,"error":null}],"verdict":"AC","score":100.0,"time_ms":1,"memory_kb":8648}');
INSERT INTO "submission_contents" VALUES(2,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202A2062290A','{"message":null,"hint":{"text":{"en":"Add.","zh":"加。"},"mistake":"multiplies"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":8568,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":8648,"error":null}],"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":8648}');
INSERT INTO "submission_contents" VALUES(3,X'6465662028','{"message":"  File \"solution.py\", line 1\n    def (\n        ^\nSyntaxError: invalid syntax","hint":null,"cases":[],"verdict":"CE","score":0.0,"time_ms":0,"memory_kb":0}');
INSERT INTO "submission_contents" VALUES(4,X'7072696E7428275C3027293B2031202F2030','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"RE","time_ms":1,"memory_kb":8824,"error":{"type":"ZeroDivisionError","line":1},"input":"1 2\n","expected":"3\n","stdout":"\u0000\n","stderr":"Traceback (most recent call last):\n  File \"solution.py\", line 1, in <module>\n    print(''\\0''); 1 / 0\n                 ~~^~~\nZeroDivisionError: division by zero\n","difference":null,"message":null},{"name":"secret/a/1","group":"a","sample":false,"verdict":"RE","time_ms":2,"memory_kb":8908,"error":{"type":"ZeroDivisionError","line":1}},{"name":"secret/b/1","group":"b","sample":false,"verdict":"RE","time_ms":1,"memory_kb":8908,"error":{"type":"ZeroDivisionError","line":1}}],"verdict":"RE","score":0.0,"time_ms":2,"memory_kb":8908}');
INSERT INTO "submission_contents" VALUES(5,X'7768696C6520547275653A20706173730A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"TLE","time_ms":519,"memory_kb":8436,"error":null,"input":"1 2\n","expected":"3\n","stdout":"","stderr":"","difference":null,"message":null},{"name":"secret/a/1","group":"a","sample":false,"verdict":"TLE","time_ms":518,"memory_kb":8648,"error":null},{"name":"secret/b/1","group":"b","sample":false,"verdict":"TLE","time_ms":516,"memory_kb":8436,"error":null}],"verdict":"TLE","score":0.0,"time_ms":519,"memory_kb":8648}');
INSERT INTO "submission_contents" VALUES(6,X'7072696E74283529','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":8568,"error":null,"input":"1 2\n","expected":"3\n","stdout":"5\n","stderr":"","difference":{"line":1,"token":1,"expected":"3","got":"5"},"message":null},{"name":"secret/a/1","group":"a","sample":false,"verdict":"AC","time_ms":1,"memory_kb":8648,"error":null},{"name":"secret/b/1","group":"b","sample":false,"verdict":"WA","time_ms":1,"memory_kb":8568,"error":null}],"verdict":"WA","score":50.0,"time_ms":1,"memory_kb":8648}');
INSERT INTO "submission_contents" VALUES(7,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B2062290A',NULL);
CREATE TABLE submissions (
	id INTEGER NOT NULL,
	user_id INTEGER NOT NULL,
	problem TEXT NOT NULL,
	problem_version INTEGER NOT NULL,
	language TEXT NOT NULL,
	status TEXT NOT NULL,
	rejudges INTEGER NOT NULL,
	attempts INTEGER NOT NULL,
	verdict TEXT,
	score DOUBLE,
	time_ms INTEGER,
	memory_kb INTEGER,
	mistake TEXT,
	created_at DATETIME NOT NULL,
	judged_at DATETIME,
	CONSTRAINT pk_submissions PRIMARY KEY (id),
	CONSTRAINT fk_submissions_problem_problem_version FOREIGN KEY(problem, problem_version) REFERENCES problem_versions (slug, version),
	CONSTRAINT fk_submissions_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "submissions" VALUES(1,2,'sum',1,'python','done',0,0,'AC',100.0,1,8648,NULL,'2027-01-02 07:29:00.025505','2027-01-02 07:29:00.033117');
INSERT INTO "submissions" VALUES(2,2,'sum',1,'python','done',0,0,'WA',0.0,1,8648,'multiplies','2027-01-02 07:29:00.038679','2027-01-02 07:29:00.046108');
INSERT INTO "submissions" VALUES(3,2,'sum',1,'python','done',0,0,'CE',0.0,0,0,NULL,'2027-01-02 07:29:00.050554','2027-01-02 07:29:00.053376');
INSERT INTO "submissions" VALUES(4,2,'sum',2,'python','done',0,0,'RE',0.0,2,8908,NULL,'2027-01-02 07:29:00.087585','2027-01-02 07:29:00.098262');
INSERT INTO "submissions" VALUES(5,2,'sum',2,'python','done',0,0,'TLE',0.0,519,8648,NULL,'2027-01-02 07:29:00.102588','2027-01-02 07:29:01.145799');
INSERT INTO "submissions" VALUES(6,2,'sum',2,'python','done',0,0,'WA',50.0,1,8648,NULL,'2027-01-02 07:29:01.150004','2027-01-02 07:29:01.154622');
INSERT INTO "submissions" VALUES(7,2,'sum',2,'python','queued',0,0,NULL,NULL,NULL,NULL,NULL,'2027-01-02 07:29:02.241307',NULL);
CREATE TABLE tasks (
	id INTEGER NOT NULL,
	kind TEXT NOT NULL,
	attempts INTEGER NOT NULL,
	created_at DATETIME NOT NULL,
	request TEXT NOT NULL,
	reply TEXT,
	CONSTRAINT pk_tasks PRIMARY KEY (id)
);
CREATE TABLE tokens (
	digest TEXT NOT NULL,
	user_id INTEGER NOT NULL,
	created_at DATETIME NOT NULL,
	CONSTRAINT pk_tokens PRIMARY KEY (digest),
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "tokens" VALUES('489e6478113d7f6c8e03126badca3815e59393cd01b74089a5614a6d1f5f805b',2,'2027-01-02 07:28:59.937894');
INSERT INTO "tokens" VALUES('59d4ef8cf419d280b43542c2d485cebc696ea6afcb2141bd54bb609a82825db6',3,'2027-01-02 07:28:59.962585');
CREATE TABLE users (
	id INTEGER NOT NULL,
	username TEXT NOT NULL,
	username_key TEXT NOT NULL,
	name TEXT NOT NULL,
	password_hash TEXT,
	is_admin BOOLEAN NOT NULL,
	disabled BOOLEAN NOT NULL,
	created_at DATETIME NOT NULL,
	CONSTRAINT pk_users PRIMARY KEY (id),
	CONSTRAINT uq_users_username_key UNIQUE (username_key)
);
INSERT INTO "users" VALUES(1,'admin','admin','',NULL,1,0,'2027-01-02 07:28:59.628097');
INSERT INTO "users" VALUES(2,'小明','小明','王小明','$argon2id$v=19$m=19456,t=2,p=1$1nwP7AalgeTmoklmMSh/Vw$BD6Y48uR1LqNEz6sOTaEZ7a+4jFAu46Z7F7hfvx6djw',0,0,'2027-01-02 07:28:59.907018');
INSERT INTO "users" VALUES(3,'teacher','teacher','','$argon2id$v=19$m=19456,t=2,p=1$VsppJex++BtCwoIbeJoHgQ$l7eH7FMSxaAJqT2XBJsQA5ogkInwqxuYak1tmPwUoMg',1,0,'2027-01-02 07:28:59.961968');
INSERT INTO "users" VALUES(4,'gone','gone','','$argon2id$v=19$m=19456,t=2,p=1$T3qDnaxjrJ+8IZfw9bunMg$RWEWx+cb395ZdqZkjOunayvh9lb9fy7Xb/t4C8BkakM',0,1,'2027-01-02 07:28:59.988134');
CREATE TABLE workers (
	name TEXT NOT NULL,
	seen_at DATETIME NOT NULL,
	info TEXT NOT NULL,
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE INDEX ix_blobs_staged_at ON blobs (staged_at);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_submissions_mistake ON submissions (problem, mistake, user_id) WHERE mistake IS NOT NULL;
CREATE INDEX ix_submissions_pending ON submissions (user_id, rejudges) WHERE verdict IS NULL;
CREATE INDEX ix_submissions_problem_id ON submissions (problem, id);
CREATE INDEX ix_submissions_problem_verdict ON submissions (problem, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_user_id_id ON submissions (user_id, id);
CREATE INDEX ix_submissions_user_id_problem_id ON submissions (user_id, problem, id);
CREATE INDEX ix_submissions_user_problem_verdict ON submissions (user_id, problem, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_user_verdict ON submissions (user_id, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_verdict ON submissions (verdict, id) WHERE verdict IS NOT NULL;
COMMIT;
