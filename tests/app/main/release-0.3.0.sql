-- A used SQLite installation of emberjudge 0.3.0, without the built-in problems. Never edit or regenerate it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0019');
CREATE TABLE allowances (
	user_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	full_at DATETIME NOT NULL, 
	CONSTRAINT pk_allowances PRIMARY KEY (user_id, problem), 
	CONSTRAINT fk_allowances_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE blob_chunks (
	digest TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_blob_chunks PRIMARY KEY (digest, position), 
	CONSTRAINT fk_blob_chunks_digest FOREIGN KEY(digest) REFERENCES blobs (digest) ON DELETE CASCADE
);
INSERT INTO "blob_chunks" VALUES('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a',0,X'3120320A');
INSERT INTO "blob_chunks" VALUES('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2',0,X'330A');
INSERT INTO "blob_chunks" VALUES('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81',0,X'3220330A');
INSERT INTO "blob_chunks" VALUES('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06',0,X'350A');
INSERT INTO "blob_chunks" VALUES('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600',0,X'3320340A');
INSERT INTO "blob_chunks" VALUES('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58',0,X'370A');
INSERT INTO "blob_chunks" VALUES('eb54f1b8b2b5e5ab093f576b682ed59cc1ee3dc397f31f5209616ae155cc3471',0,X'3720380A');
CREATE TABLE blob_claims (
	digest TEXT NOT NULL, 
	upload TEXT NOT NULL, 
	CONSTRAINT pk_blob_claims PRIMARY KEY (digest, upload), 
	CONSTRAINT fk_blob_claims_upload FOREIGN KEY(upload) REFERENCES uploads (id) ON DELETE CASCADE
);
CREATE TABLE blobs (
	digest TEXT NOT NULL, 
	staged_at DATETIME, 
	CONSTRAINT pk_blobs PRIMARY KEY (digest)
);
INSERT INTO "blobs" VALUES('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a',NULL);
INSERT INTO "blobs" VALUES('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2',NULL);
INSERT INTO "blobs" VALUES('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81',NULL);
INSERT INTO "blobs" VALUES('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06',NULL);
INSERT INTO "blobs" VALUES('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600',NULL);
INSERT INTO "blobs" VALUES('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58',NULL);
INSERT INTO "blobs" VALUES('eb54f1b8b2b5e5ab093f576b682ed59cc1ee3dc397f31f5209616ae155cc3471','2027-01-04 10:46:16.282397');
CREATE TABLE classes (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	archived_at DATETIME, 
	CONSTRAINT pk_classes PRIMARY KEY (id), 
	CONSTRAINT uq_classes_name UNIQUE (name)
);
INSERT INTO "classes" VALUES(1,'一班',NULL);
INSERT INTO "classes" VALUES(2,'二班',NULL);
CREATE TABLE draft_files (
	draft TEXT NOT NULL, 
	path TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_draft_files PRIMARY KEY (draft, path), 
	CONSTRAINT fk_draft_files_draft FOREIGN KEY(draft) REFERENCES drafts (id) ON DELETE CASCADE
);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/secret/1.ans','f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06',2,NULL,1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','submissions/accepted/reference.py','ab2634cc39988d7e345f867d9c1026f0a06b0663ed0d86ca43fceb6bc78541f6',46,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B2062290A',1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/secret/test_group.yaml','89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9',40,X'6F75747075745F76616C696461746F725F617267733A0A2D20636173655F73656E7369746976650A',1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/sample/1.in','f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a',4,NULL,1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','statement/problem.en.md','b6e8ab7b36506f01feee686450da136318cd2e078305b4e1aaecd5d76341eec5',14,X'5072696E74202461202B2062242E',1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/secret/2.in','ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600',4,NULL,1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/secret/2.ans','10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58',2,NULL,1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/sample/test_group.yaml','89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9',40,X'6F75747075745F76616C696461746F725F617267733A0A2D20636173655F73656E7369746976650A',1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','emberjudge.yaml','aed57084522001e1814425b7d1f1bd648bbc3b0e55c3790fbd6dcd6c7215f019',106,X'72657665616C3A20736F6C7665640A7265666572656E63653A207375626D697373696F6E732F61636365707465642F7265666572656E63652E70790A756E7374617465645F6C6F63616C65733A0A20207469746C653A20656E0A202073746174656D656E743A20656E0A',1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/secret/1.in','337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81',4,NULL,1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/sample/1.ans','1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2',2,NULL,1);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','problem.yaml','b3df2c83d19f5780c44135aea3901c5f884cc0c01617a100b78855d43357f949',165,X'70726F626C656D5F666F726D61745F76657273696F6E3A20323032352D30390A747970653A20706173732D6661696C0A6E616D653A0A2020656E3A2053756D730A757569643A2038303338626166612D383130352D353030642D626239652D6431633236333032366532320A6C696D6974733A0A20206D656D6F72793A2027323536270A20206F75747075743A20273136270A202074696D655F6C696D69743A202733270A',2);
INSERT INTO "draft_files" VALUES('df34b70c38f3281a65a91ebde30d8b79','data/secret/new.in','eb54f1b8b2b5e5ab093f576b682ed59cc1ee3dc397f31f5209616ae155cc3471',4,NULL,3);
CREATE TABLE drafts (
	id TEXT NOT NULL, 
	slug TEXT NOT NULL, 
	based_on INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	published_revision INTEGER, 
	updated_at DATETIME NOT NULL, owner_id INTEGER, 
	CONSTRAINT pk_drafts PRIMARY KEY (id)
);
INSERT INTO "drafts" VALUES('df34b70c38f3281a65a91ebde30d8b79','sum',1,3,1,'2027-01-04 10:46:16.351722',NULL);
CREATE TABLE exam_classes (
	exam_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	CONSTRAINT pk_exam_classes PRIMARY KEY (exam_id, class_id), 
	CONSTRAINT fk_exam_classes_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE, 
	CONSTRAINT fk_exam_classes_class_id FOREIGN KEY(class_id) REFERENCES classes (id)
);
INSERT INTO "exam_classes" VALUES(1,1);
INSERT INTO "exam_classes" VALUES(2,1);
INSERT INTO "exam_classes" VALUES(2,2);
INSERT INTO "exam_classes" VALUES(3,2);
CREATE TABLE exam_counts (
	problem TEXT NOT NULL, 
	exam_id INTEGER NOT NULL, 
	submissions INTEGER NOT NULL, 
	accepted INTEGER NOT NULL, 
	CONSTRAINT pk_exam_counts PRIMARY KEY (problem, exam_id)
);
INSERT INTO "exam_counts" VALUES('sum',1,2,0);
INSERT INTO "exam_counts" VALUES('sum',2,2,1);
INSERT INTO "exam_counts" VALUES('secret',3,1,0);
CREATE TABLE exam_marks (
	exam_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	score DOUBLE, 
	comment TEXT NOT NULL, 
	marked_by TEXT NOT NULL, 
	marked_at DATETIME NOT NULL, 
	CONSTRAINT pk_exam_marks PRIMARY KEY (exam_id, user_id, problem), 
	CONSTRAINT fk_exam_marks_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE, 
	CONSTRAINT fk_exam_marks_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "exam_marks" VALUES(1,4,'sum',25.0,'只差一个符号。','assistant','2027-01-04 10:46:09.087757');
INSERT INTO "exam_marks" VALUES(1,5,'sum',NULL,'Why a < 3?','teacher','2027-01-04 10:46:09.359800');
CREATE TABLE exam_notices (
	exam_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, before_start BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_exam_notices PRIMARY KEY (exam_id, id), 
	CONSTRAINT fk_exam_notices_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
CREATE TABLE exam_problems (
	exam_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	points DOUBLE NOT NULL, by_editor BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_exam_problems PRIMARY KEY (exam_id, problem), 
	CONSTRAINT fk_exam_problems_problem FOREIGN KEY(problem) REFERENCES problems (slug), 
	CONSTRAINT fk_exam_problems_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_problems" VALUES(1,'sum',0,40.0,1);
INSERT INTO "exam_problems" VALUES(1,'basics',1,60.0,1);
INSERT INTO "exam_problems" VALUES(2,'sum',0,100.0,1);
INSERT INTO "exam_problems" VALUES(3,'secret',0,100.0,1);
CREATE TABLE exam_seats (
	exam_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	named BOOLEAN DEFAULT 0 NOT NULL, 
	drawn BOOLEAN DEFAULT 0 NOT NULL, 
	started_at DATETIME, 
	extra_min DOUBLE DEFAULT '0' NOT NULL, chosen BOOLEAN, has_worked BOOLEAN DEFAULT 0 NOT NULL, extra_from DATETIME, opens_at DATETIME, closes_at DATETIME, over_at DATETIME, session TEXT, address TEXT, has_read BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_exam_seats PRIMARY KEY (exam_id, user_id), 
	CONSTRAINT fk_exam_seats_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_exam_seats_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_seats" VALUES(1,4,0,1,NULL,0.0,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1);
INSERT INTO "exam_seats" VALUES(1,5,0,1,NULL,0.0,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1);
INSERT INTO "exam_seats" VALUES(2,4,0,1,NULL,0.0,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1);
INSERT INTO "exam_seats" VALUES(2,5,0,1,NULL,0.0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "exam_seats" VALUES(2,6,0,1,NULL,0.0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "exam_seats" VALUES(3,6,0,1,'2027-01-04 10:46:17.069810',0.0,NULL,0,NULL,NULL,NULL,NULL,'8f2530cd96ebc2df53daedb8c9fe6f639ad51f3891da30a5f28bae99ee630f7e','127.0.0.1',1);
CREATE TABLE exams (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	slug TEXT NOT NULL, 
	title TEXT NOT NULL, 
	owner_id INTEGER, 
	opens_at DATETIME NOT NULL, 
	closes_at DATETIME NOT NULL, 
	over_at DATETIME NOT NULL, 
	duration_min DOUBLE, 
	late_min DOUBLE NOT NULL, 
	late_penalty DOUBLE NOT NULL, 
	feedback TEXT NOT NULL, 
	max_submissions INTEGER NOT NULL, 
	open_scoreboard BOOLEAN NOT NULL, 
	for_everyone BOOLEAN NOT NULL, 
	last_over_at DATETIME NOT NULL, 
	revision INTEGER NOT NULL, open_to_all BOOLEAN DEFAULT 0 NOT NULL, weight DOUBLE DEFAULT '1' NOT NULL, author_id INTEGER, rules TEXT DEFAULT 'points' NOT NULL, freeze_min DOUBLE DEFAULT '0' NOT NULL, access_code TEXT, addresses TEXT DEFAULT '' NOT NULL, languages TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT uq_exams_slug UNIQUE (slug), 
	CONSTRAINT fk_exams_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "exams" VALUES(1,'midterm','Midterm',NULL,'2027-01-04 09:46:05.042468','2027-01-04 10:46:08.512496','2027-01-04 10:46:08.512496',NULL,0.0,0.0,'score',50,0,0,'2027-01-04 10:46:08.512496',5,0,2.0,2,'points',0.0,NULL,'','');
INSERT INTO "exams" VALUES(2,'cup','Cup',NULL,'2027-01-04 09:46:12.645428','2027-01-04 10:46:14.494695','2027-01-04 10:46:14.494695',NULL,0.0,0.0,'score',50,1,0,'2027-01-04 10:46:14.494695',2,0,1.0,2,'icpc',30.0,NULL,'','');
INSERT INTO "exams" VALUES(3,'lab','Lab',NULL,'2027-01-04 09:46:16.769833','2099-01-01 00:00:00.000000','2099-01-01 00:00:00.000000',NULL,0.0,0.0,'score',50,0,0,'2099-01-01 00:00:00.000000',1,0,1.0,2,'points',0.0,'tiger','127.0.0.0/8','python');
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	status TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	result TEXT, 
	error TEXT, owner_id INTEGER, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_id FOREIGN KEY(id) REFERENCES progress (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES('aed26cd5a5e7c72321d732da1dbc19b6','teaching','sum','done','2027-01-04 10:46:09.664010','2027-01-04 10:46:11.814708','{"slug":"sum","version":1,"name":"multiplies","named":1}',NULL,2);
CREATE TABLE judge0_submissions (
	id INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	started_at DATETIME, 
	finished_at DATETIME, 
	options TEXT NOT NULL, 
	ending TEXT, 
	source_code BLOB NOT NULL, 
	stdin BLOB, 
	expected_output BLOB, 
	stdout BLOB, 
	stderr BLOB, 
	compile_output BLOB, additional_files BLOB, 
	CONSTRAINT pk_judge0_submissions PRIMARY KEY (id), 
	CONSTRAINT uq_judge0_submissions_token UNIQUE (token), 
	CONSTRAINT fk_judge0_submissions_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE judge0_usage (
	user_id INTEGER NOT NULL, 
	waiting_bytes INTEGER NOT NULL, 
	finished_bytes INTEGER NOT NULL, 
	CONSTRAINT pk_judge0_usage PRIMARY KEY (user_id), 
	CONSTRAINT fk_judge0_usage_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE memberships (
	class_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	joined_at DATETIME NOT NULL, 
	left_at DATETIME, 
	CONSTRAINT pk_memberships PRIMARY KEY (class_id, user_id), 
	CONSTRAINT fk_memberships_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_memberships_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "memberships" VALUES(1,2,'teacher','2027-01-04 10:45:56.762095',NULL);
INSERT INTO "memberships" VALUES(2,2,'teacher','2027-01-04 10:45:57.070581',NULL);
INSERT INTO "memberships" VALUES(1,3,'assistant','2027-01-04 10:45:57.992429',NULL);
INSERT INTO "memberships" VALUES(1,4,'pupil','2027-01-04 10:45:59.616711',NULL);
INSERT INTO "memberships" VALUES(1,5,'pupil','2027-01-04 10:45:59.616711','2027-01-04 10:46:15.049042');
INSERT INTO "memberships" VALUES(2,6,'pupil','2027-01-04 10:45:59.618289',NULL);
CREATE TABLE problem_editors (
	problem TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	is_author BOOLEAN NOT NULL, 
	CONSTRAINT pk_problem_editors PRIMARY KEY (problem, user_id), 
	CONSTRAINT fk_problem_editors_problem FOREIGN KEY(problem) REFERENCES problems (slug), 
	CONSTRAINT fk_problem_editors_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "problem_editors" VALUES('sum',2,1);
INSERT INTO "problem_editors" VALUES('basics',2,1);
INSERT INTO "problem_editors" VALUES('secret',2,1);
CREATE TABLE problem_previews (
	slug TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_problem_previews PRIMARY KEY (slug), 
	CONSTRAINT fk_problem_previews_slug FOREIGN KEY(slug) REFERENCES problems (slug)
);
INSERT INTO "problem_previews" VALUES('sum',149,'{"statement":{"und":"Print $a + b$."},"samples":[{"name":"sample/1","input":"1 2\n","answer":"3\n","explanation":{},"interaction":null}],"images":[]}');
INSERT INTO "problem_previews" VALUES('basics',41,'{"statement":{},"samples":[],"images":[]}');
INSERT INTO "problem_previews" VALUES('secret',149,'{"statement":{"und":"Print $a + b$."},"samples":[{"name":"sample/1","input":"1 2\n","answer":"3\n","explanation":{},"interaction":null}],"images":[]}');
CREATE TABLE problem_tags (
	slug TEXT NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_problem_tags PRIMARY KEY (slug, tag), 
	CONSTRAINT fk_problem_tags_slug FOREIGN KEY(slug) REFERENCES problems (slug)
);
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
INSERT INTO "problem_versions" VALUES('sum',1,0,'5f992aa8d331a27b83bcc0f7439cc0d2d8f9f6f9d184d7a3dff0e4815fc6b765','5f992aa8d331a27b83bcc0f7439cc0d2d8f9f6f9d184d7a3dff0e4815fc6b765','2027-01-04 10:46:04.355032','{"format":2,"title":{"und":"Sum"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[],"function":null,"input_file":null,"output_file":null,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/2","group":null,"sample":false,"input":{"digest":"ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600","size":4},"answer":{"digest":"10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[{"name":"accepted/reference.py","source":{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a + b)\n"}},"expected":"accepted"}],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO "problem_versions" VALUES('basics',1,0,'cb2db023392c6100e164d7bbccc9285d1454e2ef853682a1cb1fad4dba1e2aa4','cb2db023392c6100e164d7bbccc9285d1454e2ef853682a1cb1fad4dba1e2aa4','2027-01-04 10:46:04.882876','{"format":2,"title":{"und":"Basics"},"statement":{},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[{"text":{"en":"The-question: $1 + 1$?","zh":"The-question: $1 + 1$?"},"choices":[{"en":"one","zh":"one"},{"en":"two","zh":"two"},{"en":"three","zh":"three"}],"multiple":false,"right":[1],"accepted":[],"tolerance":null,"follows":false,"explanation":{"en":"The-explanation","zh":"The-explanation"},"topic":""},{"text":{"en":"Which are odd?","zh":"Which are odd?"},"choices":[{"en":"five","zh":"five"},{"en":"six","zh":"six"},{"en":"seven","zh":"seven"}],"multiple":true,"right":[0,2],"accepted":[],"tolerance":null,"follows":false,"explanation":{},"topic":""},{"text":{"en":"Name `max(x, 0)`.","zh":"`max(x, 0)` 叫什么？"},"choices":[],"multiple":false,"right":[],"accepted":["ReLU","The-key"],"tolerance":null,"follows":false,"explanation":{},"topic":""}],"function":null,"input_file":null,"output_file":null,"cases":[],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO "problem_versions" VALUES('basics',2,0,'f434772d6273d62b4eb0bdb67f4fec13b366aa5c315fda734aa0b530f9158c30','f434772d6273d62b4eb0bdb67f4fec13b366aa5c315fda734aa0b530f9158c30','2027-01-04 10:46:12.403708','{"format":2,"title":{"und":"Basics"},"statement":{},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[{"text":{"en":"Which are odd?","zh":"Which are odd?"},"choices":[{"en":"five","zh":"five"},{"en":"six","zh":"six"},{"en":"seven","zh":"seven"}],"multiple":true,"right":[0,2],"accepted":[],"tolerance":null,"follows":false,"explanation":{},"topic":""},{"text":{"en":"Name `max(x, 0)`.","zh":"`max(x, 0)` 叫什么？"},"choices":[],"multiple":false,"right":[],"accepted":["ReLU","The-key"],"tolerance":null,"follows":false,"explanation":{},"topic":""},{"text":{"en":"The-question: $1 + 1$?","zh":"The-question: $1 + 1$?"},"choices":[{"en":"one","zh":"one"},{"en":"two","zh":"two"},{"en":"three","zh":"three"}],"multiple":false,"right":[1],"accepted":[],"tolerance":null,"follows":false,"explanation":{"en":"The-explanation","zh":"The-explanation"},"topic":""}],"function":null,"input_file":null,"output_file":null,"cases":[],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO "problem_versions" VALUES('secret',1,0,'9e39884b19ea3e4d3cfe6e1a41af75f4a34a9178592dcdeccb23d612dc243719','9e39884b19ea3e4d3cfe6e1a41af75f4a34a9178592dcdeccb23d612dc243719','2027-01-04 10:46:16.642004','{"format":2,"title":{"und":"Secret"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[],"function":null,"input_file":null,"output_file":null,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
CREATE TABLE problems (
	slug TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	listed BOOLEAN NOT NULL, 
	submissions INTEGER NOT NULL, 
	accepted INTEGER NOT NULL, 
	summary TEXT NOT NULL, search_text TEXT DEFAULT '' NOT NULL, edits TEXT, hidden BOOLEAN DEFAULT 0 NOT NULL, difficulty TEXT, style TEXT, package_stamp TEXT, 
	CONSTRAINT pk_problems PRIMARY KEY (slug)
);
INSERT INTO "problems" VALUES('sum',1,1,4,1,'{"title":{"und":"Sum"},"tags":[],"difficulty":null,"style":"stdio","time_limit_ms":3000,"memory_limit_mb":256,"languages":[]}','sum','[]',0,NULL,'stdio',NULL);
INSERT INTO "problems" VALUES('basics',2,1,0,0,'{"title":{"und":"Basics"},"tags":[],"difficulty":null,"style":"quiz","time_limit_ms":3000,"memory_limit_mb":256,"languages":[]}','basics','[]',1,NULL,'quiz',NULL);
INSERT INTO "problems" VALUES('secret',1,1,1,0,'{"title":{"und":"Secret"},"tags":[],"difficulty":null,"style":"stdio","time_limit_ms":3000,"memory_limit_mb":256,"languages":[]}','secret','[]',1,NULL,'stdio',NULL);
CREATE TABLE progress (
	id TEXT NOT NULL, 
	step TEXT, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	CONSTRAINT pk_progress PRIMARY KEY (id)
);
INSERT INTO "progress" VALUES('aed26cd5a5e7c72321d732da1dbc19b6','{"code":"step_comparing","template":"Comparing submissions","parameters":{}}',0,1);
CREATE TABLE solvers (
	user_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	CONSTRAINT pk_solvers PRIMARY KEY (user_id, problem)
);
INSERT INTO "solvers" VALUES(4,'basics');
INSERT INTO "solvers" VALUES(4,'sum');
CREATE TABLE submission_contents (
	id INTEGER NOT NULL, 
	source BLOB NOT NULL, 
	result TEXT, 
	CONSTRAINT pk_submission_contents PRIMARY KEY (id), 
	CONSTRAINT fk_submission_contents_id FOREIGN KEY(id) REFERENCES submissions (id)
);
INSERT INTO "submission_contents" VALUES(1,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202A2062290A','{"message":null,"hint":{"text":{},"mistake":"multiplies"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","exit_code":0,"difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null}],"finished":null,"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO "submission_contents" VALUES(2,X'7B2276657273696F6E223A312C22616E7377657273223A5B5B315D2C5B302C325D2C2252654C55225D7D','{"message":null,"hint":null,"cases":[{"name":"1","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null},{"name":"2","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null},{"name":"3","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null}],"finished":null,"verdict":"AC","score":100.0,"time_ms":0,"memory_kb":0}');
INSERT INTO "submission_contents" VALUES(3,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B20622069662061203C203320656C73652030290A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":4180,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null}],"finished":null,"verdict":"WA","score":50.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO "submission_contents" VALUES(4,X'7B2276657273696F6E223A312C22616E7377657273223A5B5B315D2C5B305D2C6E756C6C5D7D','{"message":null,"hint":null,"cases":[{"name":"1","group":null,"sample":false,"verdict":"WA","time_ms":null,"memory_kb":null,"error":null},{"name":"2","group":null,"sample":false,"verdict":"WA","time_ms":null,"memory_kb":null,"error":null},{"name":"3","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null}],"finished":null,"verdict":"WA","score":33.33,"time_ms":0,"memory_kb":0}');
INSERT INTO "submission_contents" VALUES(5,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B20622069662061203C203320656C73652030290A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4180,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null}],"finished":null,"verdict":"WA","score":50.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO "submission_contents" VALUES(6,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B2062290A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4180,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null}],"finished":null,"verdict":"AC","score":100.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO "submission_contents" VALUES(7,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202A2062290A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","exit_code":0,"difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4232,"error":null}],"finished":null,"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO "submission_contents" VALUES(8,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202B2062290A',NULL);
CREATE TABLE submission_increments (
	id INTEGER NOT NULL, 
	submission INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_submission_increments PRIMARY KEY (id), 
	CONSTRAINT fk_submission_increments_submission FOREIGN KEY(submission) REFERENCES submissions (id)
);
CREATE TABLE "submissions" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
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
	source_bytes INTEGER DEFAULT '0' NOT NULL, 
	result_bytes INTEGER DEFAULT '0' NOT NULL, has_judge_error BOOLEAN DEFAULT 0 NOT NULL, exam_id INTEGER CONSTRAINT fk_submissions_exam_id REFERENCES exams (id), late BOOLEAN DEFAULT 0 NOT NULL, uses_attempt BOOLEAN DEFAULT 1 NOT NULL, under_exam INTEGER, 
	CONSTRAINT fk_submissions_problem_problem_version FOREIGN KEY(problem, problem_version) REFERENCES problem_versions (slug, version), 
	CONSTRAINT fk_submissions_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "submissions" VALUES(1,4,'sum',1,'python','done',0,0,'WA',0.0,1,4232,'multiplies','2027-01-04 10:46:06.333549','2027-01-04 10:46:06.731549',46,602,0,1,0,1,1);
INSERT INTO "submissions" VALUES(2,4,'basics',2,'quiz','done',0,0,'AC',100.0,NULL,NULL,NULL,'2027-01-04 10:46:06.924458','2027-01-04 10:46:12.474362',42,412,0,1,0,0,1);
INSERT INTO "submissions" VALUES(3,5,'sum',1,'python','done',0,0,'WA',50.0,1,4232,NULL,'2027-01-04 10:46:07.114482','2027-01-04 10:46:07.286487',62,532,0,1,0,1,1);
INSERT INTO "submissions" VALUES(4,5,'basics',2,'quiz','done',0,0,'WA',3.33333333333333285968e+01,NULL,NULL,NULL,'2027-01-04 10:46:07.371985','2027-01-04 10:46:12.475151',38,412,0,1,0,0,1);
INSERT INTO "submissions" VALUES(5,4,'sum',1,'python','done',0,0,'WA',50.0,1,4232,NULL,'2027-01-04 10:46:12.958696','2027-01-04 10:46:13.144260',62,532,0,2,0,1,2);
INSERT INTO "submissions" VALUES(6,4,'sum',1,'python','done',0,0,'AC',100.0,1,4232,NULL,'2027-01-04 10:46:13.235967','2027-01-04 10:46:13.414025',46,533,0,2,0,1,2);
INSERT INTO "submissions" VALUES(7,6,'secret',1,'python','done',0,0,'WA',0.0,1,4232,NULL,'2027-01-04 10:46:17.271565','2027-01-04 10:46:17.507552',46,467,0,3,0,1,3);
INSERT INTO "submissions" VALUES(8,6,'secret',1,'python','queued',0,0,NULL,NULL,NULL,NULL,NULL,'2027-01-04 10:46:54.705833',NULL,46,0,0,3,0,1,3);
CREATE TABLE tasks (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	request TEXT NOT NULL, 
	reply TEXT, 
	CONSTRAINT pk_tasks PRIMARY KEY (id)
);
CREATE TABLE taught_mistakes (
	slug TEXT NOT NULL, 
	name TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_taught_mistakes PRIMARY KEY (slug, name), 
	CONSTRAINT fk_taught_mistakes_slug FOREIGN KEY(slug) REFERENCES problems (slug)
);
INSERT INTO "taught_mistakes" VALUES('sum','multiplies','{"name":"multiplies","hint":{"und":"Add."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a * b)\n"}}],"approximate":false}');
CREATE TABLE tokens (
	digest TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, used_at DATETIME, remembered BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (digest), 
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "tokens" VALUES('290c5df33b5ce67c863e69c84874c8ca8ec86844b2c23b31a8ca6c00b5c3bbed',2,'2027-01-04 10:45:57.778202',NULL,1);
INSERT INTO "tokens" VALUES('06bccc46e7b88078a3dc6822140a8719c5dcdb418c9cf8ce259cfd6ae233f1ab',3,'2027-01-04 10:46:00.138113',NULL,1);
INSERT INTO "tokens" VALUES('6795aac168e8b8034856cb9862c201939a51a2ef2cf6c0668c46198b464329c5',4,'2027-01-04 10:46:00.609520',NULL,1);
INSERT INTO "tokens" VALUES('fe5a56a055b3fb860d296575ace3d8a113b22a1b48ad07888051abc1a74ea2df',5,'2027-01-04 10:46:01.081028',NULL,1);
INSERT INTO "tokens" VALUES('d985620bd9ee45f313656e9cd00e42066ebefc4bcd8e6fde15d2787b1e7333e9',6,'2027-01-04 10:46:01.522753',NULL,1);
CREATE TABLE uploads (
	id TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (id)
);
CREATE TABLE "users" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	username TEXT NOT NULL, 
	username_key TEXT NOT NULL, 
	name TEXT NOT NULL, 
	password_hash TEXT, 
	is_admin BOOLEAN NOT NULL, 
	disabled BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	is_service BOOLEAN DEFAULT 0 NOT NULL, 
	stored_bytes INTEGER DEFAULT '0' NOT NULL, self_registered BOOLEAN DEFAULT 0 NOT NULL, password_unused BOOLEAN DEFAULT 0 NOT NULL, password_receipt TEXT, made_by INTEGER, 
	CONSTRAINT uq_users_username_key UNIQUE (username_key)
);
INSERT INTO "users" VALUES(1,'admin','admin','',NULL,1,0,'2027-01-04 10:45:48.734674',0,0,0,0,NULL,NULL);
INSERT INTO "users" VALUES(2,'teacher','teacher','李老师','$argon2id$v=19$m=19456,t=2,p=1$lHcXXiNB7ciJ81/XNPBaIw$fy3QAp4bwFZMS3bkLs/5zhI6OgzyH3jX3vhbk/o31d8',0,0,'2027-01-04 10:45:55.338241',0,0,0,0,NULL,NULL);
INSERT INTO "users" VALUES(3,'assistant','assistant','Ada','$argon2id$v=19$m=19456,t=2,p=1$AaRa4f7LfU9EHAr5FyCemw$3QELgxPCxy9njY094+pkGdhUoI7QYTXIuIVlY5+nsb4',0,0,'2027-01-04 10:45:55.961692',0,0,0,0,NULL,NULL);
INSERT INTO "users" VALUES(4,'ming','ming','王小明','$argon2id$v=19$m=19456,t=2,p=1$Ddjv6DP1Oo2EMPOiH0uDOQ$bTA+XM7Cuh5cnU8JI1zNV3i3mnAhXcuak48/P/sX8MU',0,0,'2027-01-04 10:45:59.527324',0,2275,0,0,NULL,2);
INSERT INTO "users" VALUES(5,'hong','hong','张小红','$argon2id$v=19$m=19456,t=2,p=1$Qy1Nuxy+dtj8yc/V73Gn9w$8cAVqtB0pRJPrpruwszhmN3dp99t/wwpootRGxXE8iY',0,0,'2027-01-04 10:45:59.572448',0,1044,0,0,NULL,2);
INSERT INTO "users" VALUES(6,'gang','gang','刘小刚','$argon2id$v=19$m=19456,t=2,p=1$cpsrDqV2WtvEFBYBjYEyyg$NW0i8vu9pWEE40qf927ts1P9dXkwbKx6vlMXpc1KQmQ',0,0,'2027-01-04 10:45:59.573087',0,559,0,0,NULL,2);
CREATE TABLE workers (
	name TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	info TEXT NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE INDEX ix_blobs_staged_at ON blobs (staged_at);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_submissions_user_problem_verdict ON submissions (user_id, problem, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_verdict ON submissions (verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_user_verdict ON submissions (user_id, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_problem_verdict ON submissions (problem, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_pending ON submissions (user_id, rejudges) WHERE verdict IS NULL;
CREATE INDEX ix_submissions_user_id_problem_id ON submissions (user_id, problem, id);
CREATE INDEX ix_submissions_problem_id ON submissions (problem, id);
CREATE INDEX ix_submissions_mistake ON submissions (problem, mistake, user_id) WHERE mistake IS NOT NULL;
CREATE INDEX ix_submissions_user_id_id ON submissions (user_id, id);
CREATE INDEX ix_submission_increments_submission_id ON submission_increments (submission, id);
CREATE INDEX ix_solvers_problem ON solvers (problem);
CREATE INDEX ix_exam_seats_user_id ON exam_seats (user_id);
CREATE INDEX ix_submissions_exam ON submissions (exam_id, user_id, problem, late, score) WHERE exam_id IS NOT NULL;
CREATE INDEX ix_judge0_submissions_finished_at ON judge0_submissions (finished_at);
CREATE INDEX ix_judge0_submissions_user_id_finished_at_id ON judge0_submissions (user_id, finished_at, id);
CREATE INDEX ix_draft_files_digest ON draft_files (digest);
CREATE INDEX ix_memberships_user_id ON memberships (user_id);
CREATE INDEX ix_problem_editors_user_id ON problem_editors (user_id);
CREATE INDEX ix_exam_classes_class_id ON exam_classes (class_id);
CREATE INDEX ix_exams_owner_id_last_over_at ON exams (owner_id, last_over_at);
CREATE INDEX ix_exam_marks_user_id ON exam_marks (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',6);
INSERT INTO "sqlite_sequence" VALUES('submissions',8);
INSERT INTO "sqlite_sequence" VALUES('exams',3);
COMMIT;
