-- A used SQLite installation of emberjudge 0.2.0, without the built-in problems. Never edit or regenerate it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0011');
CREATE TABLE allowances (
	user_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	full_at DATETIME NOT NULL, 
	CONSTRAINT pk_allowances PRIMARY KEY (user_id, problem), 
	CONSTRAINT fk_allowances_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "allowances" VALUES(2,'softmax','2027-01-02 12:17:04.360577');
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
INSERT INTO "blob_chunks" VALUES('5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875',0,X'5B5B5B312C20325D2C205B332C20315D5D2C20315D0A');
INSERT INTO "blob_chunks" VALUES('939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf',0,X'5B5B313030302C20313030302E355D2C20305D0A');
INSERT INTO "blob_chunks" VALUES('e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870',0,X'5B5B5B302E312C20302E372C20302E325D2C205B342C20352C20375D5D2C202D315D0A');
INSERT INTO "blob_chunks" VALUES('6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94',0,X'5B5B302E323638393431343231333639393935312C20302E373331303538353738363330303034395D2C205B302E383830373937303737393737383832332C20302E31313932303239323230323231313735355D5D0A');
INSERT INTO "blob_chunks" VALUES('68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669',0,X'5B302E33373735343036363837393831343534362C20302E363232343539333331323031383534365D0A');
INSERT INTO "blob_chunks" VALUES('120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251',0,X'5B5B302E323534363238353237393839313539392C20302E34363339363334323739363438303932372C20302E32383134303830343430343630333036355D2C205B302E30343230313030363631333430363630352C20302E31313431393531393933383435393434392C20302E383433373934373334343831333339355D5D0A');
INSERT INTO "blob_chunks" VALUES('85cecea24805148742caf438b34766c0ffe30a3cb29b5fc917b9484636fb2dc6',0,X'5B5B315D2C20305D');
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
INSERT INTO "blobs" VALUES('5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875',NULL);
INSERT INTO "blobs" VALUES('939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf',NULL);
INSERT INTO "blobs" VALUES('e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870',NULL);
INSERT INTO "blobs" VALUES('6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94',NULL);
INSERT INTO "blobs" VALUES('68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669',NULL);
INSERT INTO "blobs" VALUES('120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251',NULL);
INSERT INTO "blobs" VALUES('85cecea24805148742caf438b34766c0ffe30a3cb29b5fc917b9484636fb2dc6','2027-01-02 12:15:04.858317');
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
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','emberjudge.yaml','e0e47c7fa10c6fbfd769f05ae6fb988fc95c61f5249d680e2035fb27de36db52',418,X'72657665616C3A20736F6C7665640A66756E6374696F6E3A0A20206E616D653A20736F66746D61780A2020706172616D65746572733A0A20202020783A2061727261790A20202020617869733A206A736F6E0A7265666572656E63653A207375626D697373696F6E732F61636365707465642F7265666572656E63652E70790A6D697374616B65733A0A2D206E616D653A2077726F6E672D617869730A202068696E743A0A20202020756E643A20557365207468652061786973207468617420796F752061726520676976656E2E0A202076617269616E74733A0A20202D2066696C653A207375626D697373696F6E732F72656A65637465642F77726F6E672D617869732D312E70790A2D206E616D653A206E6F2D73756D0A202068696E743A0A20202020756E643A20446976696465206279207468652073756D2E0A202076617269616E74733A0A20202D2066696C653A207375626D697373696F6E732F72656A65637465642F6E6F2D73756D2D312E70790A756E7374617465645F6C6F63616C65733A0A20207469746C653A20656E0A202073746174656D656E743A20656E0A',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','submissions/rejected/wrong-axis-1.py','c1689b5660954bf13bcbf28957bfbfb937dad7103939c4de737993374defad5f',144,X'696D706F7274206E756D7079206173206E700A0A64656620736F66746D617828782C2061786973293A0A2020202061786973203D20300A2020202065203D206E702E6578702878202D20782E6D617828617869732C206B65657064696D733D5472756529290A2020202072657475726E2065202F20652E73756D28617869732C206B65657064696D733D54727565290A',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/sample/1.ans','6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94',86,NULL,1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/secret/2.in','e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870',35,NULL,1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/secret/1.ans','68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669',42,NULL,1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','submissions/accepted/reference.py','1641f0b5d2a93a95703c2874012faf15b6318891f79c641c1464cd8650d28261',131,X'696D706F7274206E756D7079206173206E700A0A64656620736F66746D617828782C2061786973293A0A2020202065203D206E702E6578702878202D20782E6D617828617869732C206B65657064696D733D5472756529290A2020202072657475726E2065202F20652E73756D28617869732C206B65657064696D733D54727565290A',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/secret/2.ans','120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251',129,NULL,1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','submissions/rejected/no-sum-1.py','6d7e54072a4089d4f379d30e3f0dde0fa91e75642e86705215947deb72163c58',131,X'696D706F7274206E756D7079206173206E700A0A64656620736F66746D617828782C2061786973293A0A2020202065203D206E702E6578702878202D20782E6D617828617869732C206B65657064696D733D5472756529290A2020202072657475726E2065202F20652E6D617828617869732C206B65657064696D733D54727565290A',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','input_validators/validate.py','f038e8ad266350b9d9400fc13b310e22fbafb603c8848eba5d7fa6b233c8ce3d',80,X'696D706F7274206A736F6E2C207379730A782C2061786973203D206A736F6E2E6C6F6164287379732E737464696E290A7379732E657869742834322069662061786973203C203220656C736520343329',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','statement/problem.en.md','e2c8168f7c3de88639ac4c6b175601f4b3d9369089330bf21b461870eb553ccb',39,X'52657475726E2074686520736F66746D6178206F662060786020616C6F6E67206061786973602E',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/sample/1.in','5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875',22,NULL,1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/secret/1.in','939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf',20,NULL,1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/secret/test_group.yaml','89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9',40,X'6F75747075745F76616C696461746F725F617267733A0A2D20636173655F73656E7369746976650A',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/sample/test_group.yaml','89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9',40,X'6F75747075745F76616C696461746F725F617267733A0A2D20636173655F73656E7369746976650A',1);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','problem.yaml','85989b6ce94e356c106f3a9923a4ed6f77c7fef4ca6fae6140abae534deea756',161,X'70726F626C656D5F666F726D61745F76657273696F6E3A20323032352D30390A747970653A20706173732D6661696C0A6E616D653A0A2020656E3A20536F667465720A757569643A2064613033303634302D643234342D353237322D613938302D3962303162653737373861650A6C696D6974733A0A20206D656D6F72793A203235360A20206F75747075743A2031360A202074696D655F6C696D69743A20330A',2);
INSERT INTO "draft_files" VALUES('2346a08e5c508ef2febef2bb741a1eca','data/secret/new.in','85cecea24805148742caf438b34766c0ffe30a3cb29b5fc917b9484636fb2dc6',8,NULL,3);
CREATE TABLE drafts (
	id TEXT NOT NULL, 
	slug TEXT NOT NULL, 
	based_on INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	published_revision INTEGER, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (id)
);
INSERT INTO "drafts" VALUES('2346a08e5c508ef2febef2bb741a1eca','softmax',1,3,1,'2027-01-02 12:15:04.873798');
CREATE TABLE exam_classes (
	exam_id INTEGER NOT NULL, 
	class_name TEXT NOT NULL, 
	CONSTRAINT pk_exam_classes PRIMARY KEY (exam_id, class_name), 
	CONSTRAINT fk_exam_classes_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_classes" VALUES(1,'一班');
CREATE TABLE exam_notices (
	exam_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_exam_notices PRIMARY KEY (exam_id, id), 
	CONSTRAINT fk_exam_notices_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_notices" VALUES(1,1,'Good luck.','2027-01-02 12:15:03.288422');
CREATE TABLE exam_problems (
	exam_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	points DOUBLE NOT NULL, 
	CONSTRAINT pk_exam_problems PRIMARY KEY (exam_id, problem), 
	CONSTRAINT fk_exam_problems_problem FOREIGN KEY(problem) REFERENCES problems (slug), 
	CONSTRAINT fk_exam_problems_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_problems" VALUES(1,'sum',0,40.0);
CREATE TABLE exam_seats (
	exam_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	named BOOLEAN DEFAULT 0 NOT NULL, 
	has_sat BOOLEAN DEFAULT 0 NOT NULL, 
	started_at DATETIME, 
	extra_min DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_exam_seats PRIMARY KEY (exam_id, user_id), 
	CONSTRAINT fk_exam_seats_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_exam_seats_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_seats" VALUES(1,2,0,1,NULL,0.0);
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
	admits_until DATETIME NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT uq_exams_slug UNIQUE (slug), 
	CONSTRAINT fk_exams_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "exams" VALUES(1,'midterm','Midterm',NULL,'2027-01-02 11:15:03.142814','2027-01-02 12:14:03.630823','2027-01-02 12:14:03.630823',NULL,0.0,25.0,'score',50,0,0,'2027-01-02 12:15:03.210502',4);
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	status TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	result TEXT, 
	error TEXT, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_id FOREIGN KEY(id) REFERENCES progress (id) ON DELETE CASCADE
);
CREATE TABLE judge0_submissions (
	id INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	claimed_until DATETIME, 
	finished_at DATETIME, 
	options TEXT NOT NULL, 
	ending TEXT, 
	source_code BLOB NOT NULL, 
	stdin BLOB, 
	expected_output BLOB, 
	stdout BLOB, 
	stderr BLOB, 
	compile_output BLOB, 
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
CREATE TABLE problem_previews (
	slug TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_problem_previews PRIMARY KEY (slug), 
	CONSTRAINT fk_problem_previews_slug FOREIGN KEY(slug) REFERENCES problems (slug)
);
INSERT INTO "problem_previews" VALUES('sum',149,'{"statement":{"und":"Print $a + b$."},"samples":[{"name":"sample/1","input":"1 2\n","answer":"3\n","explanation":{},"interaction":null}],"images":[]}');
INSERT INTO "problem_previews" VALUES('softmax',276,'{"statement":{"und":"Return the softmax of `x` along `axis`."},"samples":[{"name":"sample/1","input":"[[[1, 2], [3, 1]], 1]\n","answer":"[[0.2689414213699951, 0.7310585786300049], [0.8807970779778823, 0.11920292202211755]]\n","explanation":{},"interaction":null}],"images":[]}');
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
INSERT INTO "problem_versions" VALUES('sum',1,0,'240843060f582d06d2dc6956576158e87fe671f3f6c82936514060e11da69308','240843060f582d06d2dc6956576158e87fe671f3f6c82936514060e11da69308','2027-01-02 12:15:02.032318','{"format":2,"title":{"und":"Sum"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"function":null,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/2","group":null,"sample":false,"input":{"digest":"ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600","size":4},"answer":{"digest":"10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[{"name":"accepted/reference.py","source":{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a + b)\n"}},"expected":"accepted"}],"mistakes":[{"name":"multiplies","hint":{"und":"Add."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a * b)\n"}}],"approximate":false}],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO "problem_versions" VALUES('softmax',1,0,'2ac609d0024640772ab353211c45a4c7f97a21740a04e7833e2c6d55d87c37cd','fac42dfea800207f9545c0713d5994a4a46063255dca0925fe1d8905fc971821','2027-01-02 12:15:03.111648','{"format":2,"title":{"und":"Softmax"},"statement":{"und":"Return the softmax of `x` along `axis`."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"function":{"name":"softmax","parameters":{"x":"array","axis":"json"}},"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875","size":22},"answer":{"digest":"6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94","size":86},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf","size":20},"answer":{"digest":"68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669","size":42},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/2","group":null,"sample":false,"input":{"digest":"e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870","size":35},"answer":{"digest":"120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251","size":129},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[{"name":"validate.py","source":{"language":"python","entry":"validate.py","files":{"validate.py":"import json, sys\nx, axis = json.load(sys.stdin)\nsys.exit(42 if axis < 2 else 43)"}},"takes_args":true}],"generator":null,"solutions":[{"name":"accepted/reference.py","source":{"language":"python","entry":"solution.py","files":{"solution.py":"import numpy as np\n\ndef softmax(x, axis):\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.sum(axis, keepdims=True)\n"}},"expected":"accepted"}],"mistakes":[{"name":"wrong-axis","hint":{"und":"Use the axis that you are given."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"import numpy as np\n\ndef softmax(x, axis):\n    axis = 0\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.sum(axis, keepdims=True)\n"}}],"approximate":false},{"name":"no-sum","hint":{"und":"Divide by the sum."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"import numpy as np\n\ndef softmax(x, axis):\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.max(axis, keepdims=True)\n"}}],"approximate":false}],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
CREATE TABLE problems (
	slug TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	listed BOOLEAN NOT NULL, 
	submissions INTEGER NOT NULL, 
	accepted INTEGER NOT NULL, 
	summary TEXT NOT NULL, search_text TEXT DEFAULT '' NOT NULL, edits TEXT, hidden BOOLEAN DEFAULT 0 NOT NULL, difficulty TEXT, style TEXT, package_stamp TEXT, 
	CONSTRAINT pk_problems PRIMARY KEY (slug)
);
INSERT INTO "problems" VALUES('sum',1,1,2,1,'{"title":{"und":"Sum"},"tags":[],"difficulty":null,"style":"stdio","time_limit_ms":3000,"memory_limit_mb":256}','sum sum','[]',1,NULL,'stdio',NULL);
INSERT INTO "problems" VALUES('softmax',1,1,1,0,'{"title":{"und":"Softmax"},"tags":[],"difficulty":null,"style":"function","time_limit_ms":3000,"memory_limit_mb":256}','softmax softmax','[]',0,NULL,'function',NULL);
CREATE TABLE progress (
	id TEXT NOT NULL, 
	step TEXT, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	CONSTRAINT pk_progress PRIMARY KEY (id)
);
CREATE TABLE solvers (
	user_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	CONSTRAINT pk_solvers PRIMARY KEY (user_id, problem)
);
INSERT INTO "solvers" VALUES(2,'sum');
CREATE TABLE submission_contents (
	id INTEGER NOT NULL, 
	source BLOB NOT NULL, 
	result TEXT, 
	CONSTRAINT pk_submission_contents PRIMARY KEY (id), 
	CONSTRAINT fk_submission_contents_id FOREIGN KEY(id) REFERENCES submissions (id)
);
INSERT INTO "submission_contents" VALUES(1,X'612C2062203D206D617028696E742C20696E70757428292E73706C69742829290A7072696E742861202A2062290A','{"message":null,"hint":{"text":{"und":"Add."},"mistake":"multiplies"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":8608,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","exit_code":0,"difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":8608,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":8608,"error":null}],"finished":null,"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":8608}');
INSERT INTO "submission_contents" VALUES(2,X'23696E636C756465203C63737464696F3E0A696E74206D61696E2829207B20696E7420612C20623B207363616E6628222564202564222C2026612C202662293B207072696E7466282225645C6E222C2061202B2062293B207D0A','{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":2,"memory_kb":824,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":2,"memory_kb":820,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":824,"error":null}],"finished":null,"verdict":"AC","score":100.0,"time_ms":2,"memory_kb":824}');
INSERT INTO "submission_contents" VALUES(3,X'696D706F7274206E756D7079206173206E700A0A64656620736F66746D617828782C2061786973293A0A2020202061786973203D20300A2020202065203D206E702E6578702878202D20782E6D617828617869732C206B65657064696D733D5472756529290A2020202072657475726E2065202F20652E73756D28617869732C206B65657064696D733D54727565290A','{"message":null,"hint":{"text":{"und":"Use the axis that you are given."},"mistake":"wrong-axis"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":2,"memory_kb":9840,"error":null,"input":"[[[1, 2], [3, 1]], 1]\n","expected":"[[0.2689414213699951, 0.7310585786300049], [0.8807970779778823, 0.11920292202211755]]\n","stdout":"","stderr":"","exit_code":0,"returned":"[[0.11920292202211755, 0.7310585786300049], [0.8807970779778823, 0.2689414213699951]]","difference":{"path":"result[0][0]","expected":"0.2689414213699951","got":"0.11920292202211755","message":{"code":"value_differs","template":"{path} is {got}, expected {expected}","parameters":{"path":"result[0][0]","got":"0.11920292202211755","expected":"0.2689414213699951"}}},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":9904,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":2,"memory_kb":9840,"error":null}],"finished":null,"verdict":"WA","score":50.0,"time_ms":2,"memory_kb":9904}');
INSERT INTO "submission_contents" VALUES(4,X'696D706F72742074696D650A64656620736F66746D617828782C2061786973293A2074696D652E736C6565702839290A','{"message":null,"hint":null,"cases":[],"finished":{},"verdict":"SK","score":0.0,"time_ms":0,"memory_kb":0}');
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
	result_bytes INTEGER DEFAULT '0' NOT NULL, has_judge_error BOOLEAN DEFAULT 0 NOT NULL, exam_id INTEGER CONSTRAINT fk_submissions_exam_id REFERENCES exams (id), late BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_submissions_problem_problem_version FOREIGN KEY(problem, problem_version) REFERENCES problem_versions (slug, version), 
	CONSTRAINT fk_submissions_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "submissions" VALUES(1,2,'sum',1,'python','done',0,0,'WA',0.0,1,8608,'multiplies','2027-01-02 12:15:03.322756','2027-01-02 12:15:03.587487',46,614,0,1,0);
INSERT INTO "submissions" VALUES(2,2,'sum',1,'cpp','done',0,0,'AC',100.0,2,824,NULL,'2027-01-02 12:15:03.689278','2027-01-02 12:15:04.279615',90,529,0,1,1);
INSERT INTO "submissions" VALUES(3,2,'softmax',1,'python','done',0,0,'WA',50.0,2,9904,'wrong-axis','2027-01-02 12:15:04.354103','2027-01-02 12:15:04.486495',144,1061,0,NULL,0);
INSERT INTO "submissions" VALUES(4,2,'softmax',1,'python','done',0,0,'SK',0.0,0,0,NULL,'2027-01-02 12:15:04.513596','2027-01-02 12:15:04.574013',48,106,0,NULL,0);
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
	stored_bytes INTEGER DEFAULT '0' NOT NULL, class_name TEXT DEFAULT '' NOT NULL, self_registered BOOLEAN DEFAULT 0 NOT NULL, password_unused BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT uq_users_username_key UNIQUE (username_key)
);
INSERT INTO "users" VALUES(1,'admin','admin','',NULL,1,0,'2027-01-02 12:14:55.910029',0,0,'',0,0);
INSERT INTO "users" VALUES(2,'小明','小明','王小明','$argon2id$v=19$m=19456,t=2,p=1$kc1TD5dHQAKG7vjs2OTGag$zmgn3jqqepfW8cJG61RMUNd6uWQcQVQEgIGFxOsCvjI',0,0,'2027-01-02 12:15:01.308385',0,2638,'一班',0,0);
CREATE TABLE workers (
	name TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	info TEXT NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE INDEX ix_blobs_staged_at ON blobs (staged_at);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_submissions_pending ON submissions (user_id, rejudges) WHERE verdict IS NULL;
CREATE INDEX ix_submissions_user_id_id ON submissions (user_id, id);
CREATE INDEX ix_submissions_problem_id ON submissions (problem, id);
CREATE INDEX ix_submissions_user_id_problem_id ON submissions (user_id, problem, id);
CREATE INDEX ix_submissions_verdict ON submissions (verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_mistake ON submissions (problem, mistake, user_id) WHERE mistake IS NOT NULL;
CREATE INDEX ix_submissions_user_problem_verdict ON submissions (user_id, problem, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_problem_verdict ON submissions (problem, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submissions_user_verdict ON submissions (user_id, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX ix_submission_increments_submission_id ON submission_increments (submission, id);
CREATE INDEX ix_solvers_problem ON solvers (problem);
CREATE INDEX ix_exams_owner_id_over_at ON exams (owner_id, over_at);
CREATE INDEX ix_exam_seats_user_id ON exam_seats (user_id);
CREATE INDEX ix_submissions_exam ON submissions (exam_id, user_id, problem, late, score) WHERE exam_id IS NOT NULL;
CREATE INDEX ix_judge0_submissions_finished_at ON judge0_submissions (finished_at);
CREATE INDEX ix_judge0_submissions_user_id_finished_at_id ON judge0_submissions (user_id, finished_at, id);
CREATE INDEX ix_draft_files_digest ON draft_files (digest);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',2);
INSERT INTO "sqlite_sequence" VALUES('submissions',4);
INSERT INTO "sqlite_sequence" VALUES('exams',1);
COMMIT;
