-- The same installation, which emberjudge 0.2.0 moved to PostgreSQL. Never edit or regenerate it.
CREATE TYPE public.pgqueuer_status AS ENUM (
    'queued',
    'picked',
    'successful',
    'exception',
    'canceled',
    'deleted',
    'failed'
);
CREATE FUNCTION public.fn_pgqueuer_changed() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    to_emit BOOLEAN := false;  -- Flag to decide whether to emit a notification
BEGIN
    -- Check operation type and set the emit flag accordingly
    IF TG_OP = 'UPDATE' AND OLD IS DISTINCT FROM NEW THEN
        to_emit := true;
    ELSIF TG_OP = 'DELETE' THEN
        to_emit := true;
    ELSIF TG_OP = 'INSERT' THEN
        to_emit := true;
    ELSIF TG_OP = 'TRUNCATE' THEN
        to_emit := true;
    END IF;
    -- Perform notification if the emit flag is set
    IF to_emit THEN
        PERFORM pg_notify(
            'ch_pgqueuer',
            json_build_object(
                'channel', 'ch_pgqueuer',
                'operation', lower(TG_OP),
                'sent_at', NOW(),
                'table', TG_TABLE_NAME,
                'type', 'table_changed_event'
            )::text
        );
    END IF;
    -- Return appropriate value based on the operation
    IF TG_OP IN ('INSERT', 'UPDATE') THEN
        RETURN NEW;
    ELSIF TG_OP = 'DELETE' THEN
        RETURN OLD;
    ELSE
        RETURN NULL; -- For TRUNCATE and other non-row-specific contexts
    END IF;
END;
$$;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.allowances (
    user_id bigint NOT NULL,
    problem text NOT NULL,
    full_at timestamp without time zone NOT NULL
);
CREATE TABLE public.blob_chunks (
    digest text NOT NULL,
    "position" integer NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.blob_claims (
    digest text NOT NULL,
    upload text NOT NULL
);
CREATE TABLE public.blobs (
    digest text NOT NULL,
    staged_at timestamp without time zone
);
CREATE TABLE public.draft_files (
    draft text NOT NULL,
    path text NOT NULL,
    digest text NOT NULL,
    size integer NOT NULL,
    content bytea,
    revision integer NOT NULL
);
CREATE TABLE public.drafts (
    id text NOT NULL,
    slug text NOT NULL,
    based_on integer NOT NULL,
    revision integer NOT NULL,
    published_revision integer,
    updated_at timestamp without time zone NOT NULL
);
CREATE TABLE public.exam_classes (
    exam_id bigint NOT NULL,
    class_name text NOT NULL
);
CREATE TABLE public.exam_notices (
    exam_id bigint NOT NULL,
    id integer NOT NULL,
    text text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE TABLE public.exam_problems (
    exam_id bigint NOT NULL,
    problem text NOT NULL,
    "position" integer NOT NULL,
    points double precision NOT NULL
);
CREATE TABLE public.exam_seats (
    exam_id bigint NOT NULL,
    user_id bigint NOT NULL,
    named boolean DEFAULT false NOT NULL,
    has_sat boolean DEFAULT false NOT NULL,
    started_at timestamp without time zone,
    extra_min double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE public.exams (
    id bigint NOT NULL,
    slug text NOT NULL,
    title text NOT NULL,
    owner_id bigint,
    opens_at timestamp without time zone NOT NULL,
    closes_at timestamp without time zone NOT NULL,
    over_at timestamp without time zone NOT NULL,
    duration_min double precision,
    late_min double precision NOT NULL,
    late_penalty double precision NOT NULL,
    feedback text NOT NULL,
    max_submissions integer NOT NULL,
    open_scoreboard boolean NOT NULL,
    for_everyone boolean NOT NULL,
    admits_until timestamp without time zone NOT NULL,
    revision integer NOT NULL
);
CREATE SEQUENCE public.exams_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.exams_id_seq OWNED BY public.exams.id;
CREATE TABLE public.jobs (
    id text NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    status text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    seen_at timestamp without time zone NOT NULL,
    result text,
    error text
);
CREATE TABLE public.judge0_submissions (
    id bigint NOT NULL,
    token text NOT NULL,
    user_id bigint NOT NULL,
    size integer NOT NULL,
    created_at timestamp without time zone NOT NULL,
    claimed_until timestamp without time zone,
    finished_at timestamp without time zone,
    options text NOT NULL,
    ending text,
    source_code bytea NOT NULL,
    stdin bytea,
    expected_output bytea,
    stdout bytea,
    stderr bytea,
    compile_output bytea
);
CREATE SEQUENCE public.judge0_submissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.judge0_submissions_id_seq OWNED BY public.judge0_submissions.id;
CREATE TABLE public.judge0_usage (
    user_id bigint NOT NULL,
    waiting_bytes bigint NOT NULL,
    finished_bytes bigint NOT NULL
);
CREATE TABLE public.pgqueuer (
    id bigint NOT NULL,
    priority integer NOT NULL,
    queue_manager_id uuid,
    created timestamp with time zone DEFAULT now() NOT NULL,
    updated timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat timestamp with time zone DEFAULT now() NOT NULL,
    execute_after timestamp with time zone DEFAULT now() NOT NULL,
    status public.pgqueuer_status NOT NULL,
    entrypoint text NOT NULL,
    dedupe_key text,
    payload bytea,
    headers jsonb,
    attempts integer DEFAULT 0 NOT NULL,
    slot bigint
);
CREATE SEQUENCE public.pgqueuer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pgqueuer_id_seq OWNED BY public.pgqueuer.id;
CREATE TABLE public.pgqueuer_log (
    id bigint NOT NULL,
    created timestamp with time zone DEFAULT now() NOT NULL,
    job_id bigint NOT NULL,
    status public.pgqueuer_status NOT NULL,
    priority integer NOT NULL,
    entrypoint text NOT NULL,
    traceback jsonb,
    aggregated boolean DEFAULT false
);
ALTER TABLE public.pgqueuer_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.pgqueuer_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.pgqueuer_schedules (
    id bigint NOT NULL,
    expression text NOT NULL,
    entrypoint text NOT NULL,
    heartbeat timestamp with time zone DEFAULT now() NOT NULL,
    created timestamp with time zone DEFAULT now() NOT NULL,
    updated timestamp with time zone DEFAULT now() NOT NULL,
    next_run timestamp with time zone DEFAULT now() NOT NULL,
    last_run timestamp with time zone,
    status public.pgqueuer_status DEFAULT 'queued'::public.pgqueuer_status
);
CREATE SEQUENCE public.pgqueuer_schedules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pgqueuer_schedules_id_seq OWNED BY public.pgqueuer_schedules.id;
CREATE TABLE public.pgqueuer_statistics (
    id bigint NOT NULL,
    created timestamp with time zone DEFAULT date_trunc('sec'::text, now()) NOT NULL,
    count bigint NOT NULL,
    priority integer NOT NULL,
    status public.pgqueuer_status NOT NULL,
    entrypoint text NOT NULL
);
CREATE SEQUENCE public.pgqueuer_statistics_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pgqueuer_statistics_id_seq OWNED BY public.pgqueuer_statistics.id;
CREATE TABLE public.problem_previews (
    slug text NOT NULL,
    size integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.problem_tags (
    slug text NOT NULL,
    tag text NOT NULL
);
CREATE TABLE public.problem_versions (
    slug text NOT NULL,
    version integer NOT NULL,
    built_in boolean NOT NULL,
    fingerprint text NOT NULL,
    given_fingerprint text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.problems (
    slug text NOT NULL,
    version integer NOT NULL,
    listed boolean NOT NULL,
    submissions bigint NOT NULL,
    accepted bigint NOT NULL,
    summary text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL,
    edits text,
    hidden boolean DEFAULT false NOT NULL,
    difficulty text,
    style text,
    package_stamp text
);
CREATE TABLE public.progress (
    id text NOT NULL,
    step text,
    done integer NOT NULL,
    total integer NOT NULL
);
CREATE TABLE public.solvers (
    user_id bigint NOT NULL,
    problem text NOT NULL
);
CREATE TABLE public.submission_contents (
    id bigint NOT NULL,
    source bytea NOT NULL,
    result text
);
CREATE TABLE public.submission_increments (
    id bigint NOT NULL,
    submission bigint NOT NULL,
    body text NOT NULL
);
CREATE SEQUENCE public.submission_increments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.submission_increments_id_seq OWNED BY public.submission_increments.id;
CREATE TABLE public.submissions (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    problem text NOT NULL,
    problem_version integer NOT NULL,
    language text NOT NULL,
    status text NOT NULL,
    rejudges integer NOT NULL,
    attempts integer NOT NULL,
    verdict text,
    score double precision,
    time_ms integer,
    memory_kb integer,
    mistake text,
    created_at timestamp without time zone NOT NULL,
    judged_at timestamp without time zone,
    source_bytes integer DEFAULT 0 NOT NULL,
    result_bytes integer DEFAULT 0 NOT NULL,
    has_judge_error boolean DEFAULT false NOT NULL,
    exam_id bigint,
    late boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.submissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.submissions_id_seq OWNED BY public.submissions.id;
CREATE TABLE public.tasks (
    id bigint NOT NULL,
    kind text NOT NULL,
    attempts integer NOT NULL,
    created_at timestamp without time zone NOT NULL,
    request text NOT NULL,
    reply text
);
CREATE SEQUENCE public.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tasks_id_seq OWNED BY public.tasks.id;
CREATE TABLE public.tokens (
    digest text NOT NULL,
    user_id bigint NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE TABLE public.uploads (
    id text NOT NULL,
    started_at timestamp without time zone NOT NULL
);
CREATE TABLE public.users (
    id bigint NOT NULL,
    username text NOT NULL,
    username_key text NOT NULL,
    name text NOT NULL,
    password_hash text,
    is_admin boolean NOT NULL,
    disabled boolean NOT NULL,
    created_at timestamp without time zone NOT NULL,
    is_service boolean DEFAULT false NOT NULL,
    stored_bytes bigint DEFAULT '0'::bigint NOT NULL,
    class_name text DEFAULT ''::text NOT NULL,
    self_registered boolean DEFAULT false NOT NULL,
    password_unused boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.users_id_seq OWNED BY public.users.id;
CREATE TABLE public.workers (
    name text NOT NULL,
    seen_at timestamp without time zone NOT NULL,
    info text NOT NULL
);
ALTER TABLE ONLY public.exams ALTER COLUMN id SET DEFAULT nextval('public.exams_id_seq'::regclass);
ALTER TABLE ONLY public.judge0_submissions ALTER COLUMN id SET DEFAULT nextval('public.judge0_submissions_id_seq'::regclass);
ALTER TABLE ONLY public.pgqueuer ALTER COLUMN id SET DEFAULT nextval('public.pgqueuer_id_seq'::regclass);
ALTER TABLE ONLY public.pgqueuer_schedules ALTER COLUMN id SET DEFAULT nextval('public.pgqueuer_schedules_id_seq'::regclass);
ALTER TABLE ONLY public.pgqueuer_statistics ALTER COLUMN id SET DEFAULT nextval('public.pgqueuer_statistics_id_seq'::regclass);
ALTER TABLE ONLY public.submission_increments ALTER COLUMN id SET DEFAULT nextval('public.submission_increments_id_seq'::regclass);
ALTER TABLE ONLY public.submissions ALTER COLUMN id SET DEFAULT nextval('public.submissions_id_seq'::regclass);
ALTER TABLE ONLY public.tasks ALTER COLUMN id SET DEFAULT nextval('public.tasks_id_seq'::regclass);
ALTER TABLE ONLY public.users ALTER COLUMN id SET DEFAULT nextval('public.users_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0011');
INSERT INTO public.allowances VALUES (2, 'softmax', '2027-01-02 12:17:04.360577');
INSERT INTO public.blob_chunks VALUES ('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a', 0, '\x3120320a');
INSERT INTO public.blob_chunks VALUES ('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2', 0, '\x330a');
INSERT INTO public.blob_chunks VALUES ('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81', 0, '\x3220330a');
INSERT INTO public.blob_chunks VALUES ('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06', 0, '\x350a');
INSERT INTO public.blob_chunks VALUES ('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600', 0, '\x3320340a');
INSERT INTO public.blob_chunks VALUES ('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58', 0, '\x370a');
INSERT INTO public.blob_chunks VALUES ('5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875', 0, '\x5b5b5b312c20325d2c205b332c20315d5d2c20315d0a');
INSERT INTO public.blob_chunks VALUES ('939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf', 0, '\x5b5b313030302c20313030302e355d2c20305d0a');
INSERT INTO public.blob_chunks VALUES ('e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870', 0, '\x5b5b5b302e312c20302e372c20302e325d2c205b342c20352c20375d5d2c202d315d0a');
INSERT INTO public.blob_chunks VALUES ('6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94', 0, '\x5b5b302e323638393431343231333639393935312c20302e373331303538353738363330303034395d2c205b302e383830373937303737393737383832332c20302e31313932303239323230323231313735355d5d0a');
INSERT INTO public.blob_chunks VALUES ('68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669', 0, '\x5b302e33373735343036363837393831343534362c20302e363232343539333331323031383534365d0a');
INSERT INTO public.blob_chunks VALUES ('120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251', 0, '\x5b5b302e323534363238353237393839313539392c20302e34363339363334323739363438303932372c20302e32383134303830343430343630333036355d2c205b302e30343230313030363631333430363630352c20302e31313431393531393933383435393434392c20302e383433373934373334343831333339355d5d0a');
INSERT INTO public.blob_chunks VALUES ('85cecea24805148742caf438b34766c0ffe30a3cb29b5fc917b9484636fb2dc6', 0, '\x5b5b315d2c20305d');
INSERT INTO public.blobs VALUES ('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a', NULL);
INSERT INTO public.blobs VALUES ('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2', NULL);
INSERT INTO public.blobs VALUES ('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81', NULL);
INSERT INTO public.blobs VALUES ('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06', NULL);
INSERT INTO public.blobs VALUES ('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600', NULL);
INSERT INTO public.blobs VALUES ('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58', NULL);
INSERT INTO public.blobs VALUES ('5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875', NULL);
INSERT INTO public.blobs VALUES ('939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf', NULL);
INSERT INTO public.blobs VALUES ('e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870', NULL);
INSERT INTO public.blobs VALUES ('6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94', NULL);
INSERT INTO public.blobs VALUES ('68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669', NULL);
INSERT INTO public.blobs VALUES ('120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251', NULL);
INSERT INTO public.blobs VALUES ('85cecea24805148742caf438b34766c0ffe30a3cb29b5fc917b9484636fb2dc6', '2027-01-02 12:15:04.858317');
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'emberjudge.yaml', 'e0e47c7fa10c6fbfd769f05ae6fb988fc95c61f5249d680e2035fb27de36db52', 418, '\x72657665616c3a20736f6c7665640a66756e6374696f6e3a0a20206e616d653a20736f66746d61780a2020706172616d65746572733a0a20202020783a2061727261790a20202020617869733a206a736f6e0a7265666572656e63653a207375626d697373696f6e732f61636365707465642f7265666572656e63652e70790a6d697374616b65733a0a2d206e616d653a2077726f6e672d617869730a202068696e743a0a20202020756e643a20557365207468652061786973207468617420796f752061726520676976656e2e0a202076617269616e74733a0a20202d2066696c653a207375626d697373696f6e732f72656a65637465642f77726f6e672d617869732d312e70790a2d206e616d653a206e6f2d73756d0a202068696e743a0a20202020756e643a20446976696465206279207468652073756d2e0a202076617269616e74733a0a20202d2066696c653a207375626d697373696f6e732f72656a65637465642f6e6f2d73756d2d312e70790a756e7374617465645f6c6f63616c65733a0a20207469746c653a20656e0a202073746174656d656e743a20656e0a', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'submissions/rejected/wrong-axis-1.py', 'c1689b5660954bf13bcbf28957bfbfb937dad7103939c4de737993374defad5f', 144, '\x696d706f7274206e756d7079206173206e700a0a64656620736f66746d617828782c2061786973293a0a2020202061786973203d20300a2020202065203d206e702e6578702878202d20782e6d617828617869732c206b65657064696d733d5472756529290a2020202072657475726e2065202f20652e73756d28617869732c206b65657064696d733d54727565290a', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/sample/1.ans', '6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94', 86, NULL, 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/secret/2.in', 'e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870', 35, NULL, 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/secret/1.ans', '68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669', 42, NULL, 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'submissions/accepted/reference.py', '1641f0b5d2a93a95703c2874012faf15b6318891f79c641c1464cd8650d28261', 131, '\x696d706f7274206e756d7079206173206e700a0a64656620736f66746d617828782c2061786973293a0a2020202065203d206e702e6578702878202d20782e6d617828617869732c206b65657064696d733d5472756529290a2020202072657475726e2065202f20652e73756d28617869732c206b65657064696d733d54727565290a', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/secret/2.ans', '120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251', 129, NULL, 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'submissions/rejected/no-sum-1.py', '6d7e54072a4089d4f379d30e3f0dde0fa91e75642e86705215947deb72163c58', 131, '\x696d706f7274206e756d7079206173206e700a0a64656620736f66746d617828782c2061786973293a0a2020202065203d206e702e6578702878202d20782e6d617828617869732c206b65657064696d733d5472756529290a2020202072657475726e2065202f20652e6d617828617869732c206b65657064696d733d54727565290a', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'input_validators/validate.py', 'f038e8ad266350b9d9400fc13b310e22fbafb603c8848eba5d7fa6b233c8ce3d', 80, '\x696d706f7274206a736f6e2c207379730a782c2061786973203d206a736f6e2e6c6f6164287379732e737464696e290a7379732e657869742834322069662061786973203c203220656c736520343329', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'statement/problem.en.md', 'e2c8168f7c3de88639ac4c6b175601f4b3d9369089330bf21b461870eb553ccb', 39, '\x52657475726e2074686520736f66746d6178206f662060786020616c6f6e67206061786973602e', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/sample/1.in', '5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875', 22, NULL, 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/secret/1.in', '939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf', 20, NULL, 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/secret/test_group.yaml', '89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9', 40, '\x6f75747075745f76616c696461746f725f617267733a0a2d20636173655f73656e7369746976650a', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/sample/test_group.yaml', '89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9', 40, '\x6f75747075745f76616c696461746f725f617267733a0a2d20636173655f73656e7369746976650a', 1);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'problem.yaml', '85989b6ce94e356c106f3a9923a4ed6f77c7fef4ca6fae6140abae534deea756', 161, '\x70726f626c656d5f666f726d61745f76657273696f6e3a20323032352d30390a747970653a20706173732d6661696c0a6e616d653a0a2020656e3a20536f667465720a757569643a2064613033303634302d643234342d353237322d613938302d3962303162653737373861650a6c696d6974733a0a20206d656d6f72793a203235360a20206f75747075743a2031360a202074696d655f6c696d69743a20330a', 2);
INSERT INTO public.draft_files VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'data/secret/new.in', '85cecea24805148742caf438b34766c0ffe30a3cb29b5fc917b9484636fb2dc6', 8, NULL, 3);
INSERT INTO public.drafts VALUES ('2346a08e5c508ef2febef2bb741a1eca', 'softmax', 1, 3, 1, '2027-01-02 12:15:04.873798');
INSERT INTO public.exam_classes VALUES (1, '一班');
INSERT INTO public.exam_notices VALUES (1, 1, 'Good luck.', '2027-01-02 12:15:03.288422');
INSERT INTO public.exam_problems VALUES (1, 'sum', 0, 40);
INSERT INTO public.exam_seats VALUES (1, 2, false, true, NULL, 0);
INSERT INTO public.exams VALUES (1, 'midterm', 'Midterm', NULL, '2027-01-02 11:15:03.142814', '2027-01-02 12:14:03.630823', '2027-01-02 12:14:03.630823', NULL, 0, 25, 'score', 50, false, false, '2027-01-02 12:15:03.210502', 4);
INSERT INTO public.problem_previews VALUES ('sum', 149, '{"statement":{"und":"Print $a + b$."},"samples":[{"name":"sample/1","input":"1 2\n","answer":"3\n","explanation":{},"interaction":null}],"images":[]}');
INSERT INTO public.problem_previews VALUES ('softmax', 276, '{"statement":{"und":"Return the softmax of `x` along `axis`."},"samples":[{"name":"sample/1","input":"[[[1, 2], [3, 1]], 1]\n","answer":"[[0.2689414213699951, 0.7310585786300049], [0.8807970779778823, 0.11920292202211755]]\n","explanation":{},"interaction":null}],"images":[]}');
INSERT INTO public.problem_versions VALUES ('sum', 1, false, '240843060f582d06d2dc6956576158e87fe671f3f6c82936514060e11da69308', '240843060f582d06d2dc6956576158e87fe671f3f6c82936514060e11da69308', '2027-01-02 12:15:02.032318', '{"format":2,"title":{"und":"Sum"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"function":null,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/2","group":null,"sample":false,"input":{"digest":"ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600","size":4},"answer":{"digest":"10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[{"name":"accepted/reference.py","source":{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a + b)\n"}},"expected":"accepted"}],"mistakes":[{"name":"multiplies","hint":{"und":"Add."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a * b)\n"}}],"approximate":false}],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO public.problem_versions VALUES ('softmax', 1, false, '2ac609d0024640772ab353211c45a4c7f97a21740a04e7833e2c6d55d87c37cd', 'fac42dfea800207f9545c0713d5994a4a46063255dca0925fe1d8905fc971821', '2027-01-02 12:15:03.111648', '{"format":2,"title":{"und":"Softmax"},"statement":{"und":"Return the softmax of `x` along `axis`."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"function":{"name":"softmax","parameters":{"x":"array","axis":"json"}},"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"5049a269974527dda5ab01eddcf0c60d0a2ace72ae3825debb6def8bd3a48875","size":22},"answer":{"digest":"6d90b9f3c996f6583827624b94987d3b7321491607d369f4af226c13f9e84d94","size":86},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"939edf106274baaa91c8a5baec052a38123dfba0d0228c00ab2602835d50f1cf","size":20},"answer":{"digest":"68f33ec0733e71b1456f871bb1644e821092ec46b193525dd0b846c5b6c6d669","size":42},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/2","group":null,"sample":false,"input":{"digest":"e12257b6022adf2401f4128d3d08ef3701e347f866e44820de264cf759395870","size":35},"answer":{"digest":"120b973be87a4652ef817e0f60572f3b5136b2045e9f6575abb3112ba87a3251","size":129},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[{"name":"validate.py","source":{"language":"python","entry":"validate.py","files":{"validate.py":"import json, sys\nx, axis = json.load(sys.stdin)\nsys.exit(42 if axis < 2 else 43)"}},"takes_args":true}],"generator":null,"solutions":[{"name":"accepted/reference.py","source":{"language":"python","entry":"solution.py","files":{"solution.py":"import numpy as np\n\ndef softmax(x, axis):\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.sum(axis, keepdims=True)\n"}},"expected":"accepted"}],"mistakes":[{"name":"wrong-axis","hint":{"und":"Use the axis that you are given."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"import numpy as np\n\ndef softmax(x, axis):\n    axis = 0\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.sum(axis, keepdims=True)\n"}}],"approximate":false},{"name":"no-sum","hint":{"und":"Divide by the sum."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"import numpy as np\n\ndef softmax(x, axis):\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.max(axis, keepdims=True)\n"}}],"approximate":false}],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO public.problems VALUES ('sum', 1, true, 2, 1, '{"title":{"und":"Sum"},"tags":[],"difficulty":null,"style":"stdio","time_limit_ms":3000,"memory_limit_mb":256}', 'sum sum', '[]', true, NULL, 'stdio', NULL);
INSERT INTO public.problems VALUES ('softmax', 1, true, 1, 0, '{"title":{"und":"Softmax"},"tags":[],"difficulty":null,"style":"function","time_limit_ms":3000,"memory_limit_mb":256}', 'softmax softmax', '[]', false, NULL, 'function', NULL);
INSERT INTO public.solvers VALUES (2, 'sum');
INSERT INTO public.submission_contents VALUES (1, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202a2062290a', '{"message":null,"hint":{"text":{"und":"Add."},"mistake":"multiplies"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":8608,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","exit_code":0,"difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":8608,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":8608,"error":null}],"finished":null,"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":8608}');
INSERT INTO public.submission_contents VALUES (2, '\x23696e636c756465203c63737464696f3e0a696e74206d61696e2829207b20696e7420612c20623b207363616e6628222564202564222c2026612c202662293b207072696e7466282225645c6e222c2061202b2062293b207d0a', '{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":2,"memory_kb":824,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":2,"memory_kb":820,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":824,"error":null}],"finished":null,"verdict":"AC","score":100.0,"time_ms":2,"memory_kb":824}');
INSERT INTO public.submission_contents VALUES (3, '\x696d706f7274206e756d7079206173206e700a0a64656620736f66746d617828782c2061786973293a0a2020202061786973203d20300a2020202065203d206e702e6578702878202d20782e6d617828617869732c206b65657064696d733d5472756529290a2020202072657475726e2065202f20652e73756d28617869732c206b65657064696d733d54727565290a', '{"message":null,"hint":{"text":{"und":"Use the axis that you are given."},"mistake":"wrong-axis"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":2,"memory_kb":9840,"error":null,"input":"[[[1, 2], [3, 1]], 1]\n","expected":"[[0.2689414213699951, 0.7310585786300049], [0.8807970779778823, 0.11920292202211755]]\n","stdout":"","stderr":"","exit_code":0,"returned":"[[0.11920292202211755, 0.7310585786300049], [0.8807970779778823, 0.2689414213699951]]","difference":{"path":"result[0][0]","expected":"0.2689414213699951","got":"0.11920292202211755","message":{"code":"value_differs","template":"{path} is {got}, expected {expected}","parameters":{"path":"result[0][0]","got":"0.11920292202211755","expected":"0.2689414213699951"}}},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":9904,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":2,"memory_kb":9840,"error":null}],"finished":null,"verdict":"WA","score":50.0,"time_ms":2,"memory_kb":9904}');
INSERT INTO public.submission_contents VALUES (4, '\x696d706f72742074696d650a64656620736f66746d617828782c2061786973293a2074696d652e736c6565702839290a', '{"message":null,"hint":null,"cases":[],"finished":{},"verdict":"SK","score":0.0,"time_ms":0,"memory_kb":0}');
INSERT INTO public.submissions VALUES (1, 2, 'sum', 1, 'python', 'done', 0, 0, 'WA', 0, 1, 8608, 'multiplies', '2027-01-02 12:15:03.322756', '2027-01-02 12:15:03.587487', 46, 614, false, 1, false);
INSERT INTO public.submissions VALUES (2, 2, 'sum', 1, 'cpp', 'done', 0, 0, 'AC', 100, 2, 824, NULL, '2027-01-02 12:15:03.689278', '2027-01-02 12:15:04.279615', 90, 529, false, 1, true);
INSERT INTO public.submissions VALUES (3, 2, 'softmax', 1, 'python', 'done', 0, 0, 'WA', 50, 2, 9904, 'wrong-axis', '2027-01-02 12:15:04.354103', '2027-01-02 12:15:04.486495', 144, 1061, false, NULL, false);
INSERT INTO public.submissions VALUES (4, 2, 'softmax', 1, 'python', 'done', 0, 0, 'SK', 0, 0, 0, NULL, '2027-01-02 12:15:04.513596', '2027-01-02 12:15:04.574013', 48, 106, false, NULL, false);
INSERT INTO public.users VALUES (1, 'admin', 'admin', '', NULL, true, false, '2027-01-02 12:14:55.910029', false, 0, '', false, false);
INSERT INTO public.users VALUES (2, '小明', '小明', '王小明', '$argon2id$v=19$m=19456,t=2,p=1$kc1TD5dHQAKG7vjs2OTGag$zmgn3jqqepfW8cJG61RMUNd6uWQcQVQEgIGFxOsCvjI', false, false, '2027-01-02 12:15:01.308385', false, 2638, '一班', false, false);
SELECT pg_catalog.setval('public.exams_id_seq', 1, true);
SELECT pg_catalog.setval('public.judge0_submissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.pgqueuer_id_seq', 1, false);
SELECT pg_catalog.setval('public.pgqueuer_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.pgqueuer_schedules_id_seq', 1, false);
SELECT pg_catalog.setval('public.pgqueuer_statistics_id_seq', 1, false);
SELECT pg_catalog.setval('public.submission_increments_id_seq', 1, false);
SELECT pg_catalog.setval('public.submissions_id_seq', 4, true);
SELECT pg_catalog.setval('public.tasks_id_seq', 1, false);
SELECT pg_catalog.setval('public.users_id_seq', 2, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.pgqueuer_log
    ADD CONSTRAINT pgqueuer_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pgqueuer
    ADD CONSTRAINT pgqueuer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pgqueuer_schedules
    ADD CONSTRAINT pgqueuer_schedules_expression_entrypoint_key UNIQUE (expression, entrypoint);
ALTER TABLE ONLY public.pgqueuer_schedules
    ADD CONSTRAINT pgqueuer_schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pgqueuer_statistics
    ADD CONSTRAINT pgqueuer_statistics_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT pk_allowances PRIMARY KEY (user_id, problem);
ALTER TABLE ONLY public.blob_chunks
    ADD CONSTRAINT pk_blob_chunks PRIMARY KEY (digest, "position");
ALTER TABLE ONLY public.blob_claims
    ADD CONSTRAINT pk_blob_claims PRIMARY KEY (digest, upload);
ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT pk_blobs PRIMARY KEY (digest);
ALTER TABLE ONLY public.draft_files
    ADD CONSTRAINT pk_draft_files PRIMARY KEY (draft, path);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT pk_drafts PRIMARY KEY (id);
ALTER TABLE ONLY public.exam_classes
    ADD CONSTRAINT pk_exam_classes PRIMARY KEY (exam_id, class_name);
ALTER TABLE ONLY public.exam_notices
    ADD CONSTRAINT pk_exam_notices PRIMARY KEY (exam_id, id);
ALTER TABLE ONLY public.exam_problems
    ADD CONSTRAINT pk_exam_problems PRIMARY KEY (exam_id, problem);
ALTER TABLE ONLY public.exam_seats
    ADD CONSTRAINT pk_exam_seats PRIMARY KEY (exam_id, user_id);
ALTER TABLE ONLY public.exams
    ADD CONSTRAINT pk_exams PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);
ALTER TABLE ONLY public.judge0_submissions
    ADD CONSTRAINT pk_judge0_submissions PRIMARY KEY (id);
ALTER TABLE ONLY public.judge0_usage
    ADD CONSTRAINT pk_judge0_usage PRIMARY KEY (user_id);
ALTER TABLE ONLY public.problem_previews
    ADD CONSTRAINT pk_problem_previews PRIMARY KEY (slug);
ALTER TABLE ONLY public.problem_tags
    ADD CONSTRAINT pk_problem_tags PRIMARY KEY (slug, tag);
ALTER TABLE ONLY public.problem_versions
    ADD CONSTRAINT pk_problem_versions PRIMARY KEY (slug, version);
ALTER TABLE ONLY public.problems
    ADD CONSTRAINT pk_problems PRIMARY KEY (slug);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT pk_progress PRIMARY KEY (id);
ALTER TABLE ONLY public.solvers
    ADD CONSTRAINT pk_solvers PRIMARY KEY (user_id, problem);
ALTER TABLE ONLY public.submission_contents
    ADD CONSTRAINT pk_submission_contents PRIMARY KEY (id);
ALTER TABLE ONLY public.submission_increments
    ADD CONSTRAINT pk_submission_increments PRIMARY KEY (id);
ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT pk_submissions PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT pk_tasks PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (digest);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT pk_uploads PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (name);
ALTER TABLE ONLY public.exams
    ADD CONSTRAINT uq_exams_slug UNIQUE (slug);
ALTER TABLE ONLY public.judge0_submissions
    ADD CONSTRAINT uq_judge0_submissions_token UNIQUE (token);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_username_key UNIQUE (username_key);
CREATE INDEX ix_blobs_staged_at ON public.blobs USING btree (staged_at);
CREATE INDEX ix_draft_files_digest ON public.draft_files USING btree (digest);
CREATE INDEX ix_exam_seats_user_id ON public.exam_seats USING btree (user_id);
CREATE INDEX ix_exams_owner_id_over_at ON public.exams USING btree (owner_id, over_at);
CREATE INDEX ix_judge0_submissions_finished_at ON public.judge0_submissions USING btree (finished_at);
CREATE INDEX ix_judge0_submissions_user_id_finished_at_id ON public.judge0_submissions USING btree (user_id, finished_at, id);
CREATE INDEX ix_solvers_problem ON public.solvers USING btree (problem);
CREATE INDEX ix_submission_increments_submission_id ON public.submission_increments USING btree (submission, id);
CREATE INDEX ix_submissions_exam ON public.submissions USING btree (exam_id, user_id, problem, late, score) WHERE (exam_id IS NOT NULL);
CREATE INDEX ix_submissions_mistake ON public.submissions USING btree (problem, mistake, user_id) WHERE (mistake IS NOT NULL);
CREATE INDEX ix_submissions_pending ON public.submissions USING btree (user_id, rejudges) WHERE (verdict IS NULL);
CREATE INDEX ix_submissions_problem_id ON public.submissions USING btree (problem, id);
CREATE INDEX ix_submissions_problem_verdict ON public.submissions USING btree (problem, verdict, id) WHERE (verdict IS NOT NULL);
CREATE INDEX ix_submissions_user_id_id ON public.submissions USING btree (user_id, id);
CREATE INDEX ix_submissions_user_id_problem_id ON public.submissions USING btree (user_id, problem, id);
CREATE INDEX ix_submissions_user_problem_verdict ON public.submissions USING btree (user_id, problem, verdict, id) WHERE (verdict IS NOT NULL);
CREATE INDEX ix_submissions_user_verdict ON public.submissions USING btree (user_id, verdict, id) WHERE (verdict IS NOT NULL);
CREATE INDEX ix_submissions_verdict ON public.submissions USING btree (verdict, id) WHERE (verdict IS NOT NULL);
CREATE INDEX ix_tokens_user_id ON public.tokens USING btree (user_id);
CREATE INDEX pgqueuer_ep_ea_idx ON public.pgqueuer USING btree (entrypoint, execute_after) WHERE (status = 'queued'::public.pgqueuer_status);
CREATE INDEX pgqueuer_ep_prio_id_idx ON public.pgqueuer USING btree (entrypoint, priority DESC, id) WHERE (status = 'queued'::public.pgqueuer_status);
CREATE INDEX pgqueuer_log_created ON public.pgqueuer_log USING btree (created);
CREATE INDEX pgqueuer_log_job_id_status ON public.pgqueuer_log USING btree (job_id, created DESC);
CREATE INDEX pgqueuer_log_not_aggregated ON public.pgqueuer_log USING btree ((1)) WHERE (NOT aggregated);
CREATE INDEX pgqueuer_log_status ON public.pgqueuer_log USING btree (status);
CREATE INDEX pgqueuer_picked_heartbeat_idx ON public.pgqueuer USING btree (heartbeat) WHERE (status = 'picked'::public.pgqueuer_status);
CREATE UNIQUE INDEX pgqueuer_picked_slot_idx ON public.pgqueuer USING btree (entrypoint, slot) WHERE ((status = 'picked'::public.pgqueuer_status) AND (slot IS NOT NULL));
CREATE INDEX pgqueuer_priority_id_id1_idx ON public.pgqueuer USING btree (priority, id DESC) INCLUDE (id) WHERE (status = 'queued'::public.pgqueuer_status);
CREATE INDEX pgqueuer_queue_manager_id_idx ON public.pgqueuer USING btree (queue_manager_id) WHERE (queue_manager_id IS NOT NULL);
CREATE UNIQUE INDEX pgqueuer_statistics_unique_count ON public.pgqueuer_statistics USING btree (priority, date_trunc('sec'::text, timezone('UTC'::text, created)), status, entrypoint);
CREATE UNIQUE INDEX pgqueuer_unique_dedupe_key ON public.pgqueuer USING btree (dedupe_key) WHERE ((status = ANY (ARRAY['queued'::public.pgqueuer_status, 'picked'::public.pgqueuer_status])) AND (dedupe_key IS NOT NULL));
CREATE INDEX pgqueuer_updated_id_id1_idx ON public.pgqueuer USING btree (updated, id DESC) INCLUDE (id) WHERE (status = 'picked'::public.pgqueuer_status);
CREATE TRIGGER tg_pgqueuer_changed AFTER INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.pgqueuer FOR EACH STATEMENT EXECUTE FUNCTION public.fn_pgqueuer_changed();
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT fk_allowances_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.blob_chunks
    ADD CONSTRAINT fk_blob_chunks_digest FOREIGN KEY (digest) REFERENCES public.blobs(digest) ON DELETE CASCADE;
ALTER TABLE ONLY public.blob_claims
    ADD CONSTRAINT fk_blob_claims_upload FOREIGN KEY (upload) REFERENCES public.uploads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.draft_files
    ADD CONSTRAINT fk_draft_files_draft FOREIGN KEY (draft) REFERENCES public.drafts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_classes
    ADD CONSTRAINT fk_exam_classes_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_notices
    ADD CONSTRAINT fk_exam_notices_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_problems
    ADD CONSTRAINT fk_exam_problems_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_problems
    ADD CONSTRAINT fk_exam_problems_problem FOREIGN KEY (problem) REFERENCES public.problems(slug);
ALTER TABLE ONLY public.exam_seats
    ADD CONSTRAINT fk_exam_seats_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_seats
    ADD CONSTRAINT fk_exam_seats_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exams
    ADD CONSTRAINT fk_exams_owner_id FOREIGN KEY (owner_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_id FOREIGN KEY (id) REFERENCES public.progress(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.judge0_submissions
    ADD CONSTRAINT fk_judge0_submissions_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.judge0_usage
    ADD CONSTRAINT fk_judge0_usage_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.problem_previews
    ADD CONSTRAINT fk_problem_previews_slug FOREIGN KEY (slug) REFERENCES public.problems(slug);
ALTER TABLE ONLY public.problem_tags
    ADD CONSTRAINT fk_problem_tags_slug FOREIGN KEY (slug) REFERENCES public.problems(slug);
ALTER TABLE ONLY public.problem_versions
    ADD CONSTRAINT fk_problem_versions_slug FOREIGN KEY (slug) REFERENCES public.problems(slug);
ALTER TABLE ONLY public.submission_contents
    ADD CONSTRAINT fk_submission_contents_id FOREIGN KEY (id) REFERENCES public.submissions(id);
ALTER TABLE ONLY public.submission_increments
    ADD CONSTRAINT fk_submission_increments_submission FOREIGN KEY (submission) REFERENCES public.submissions(id);
ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT fk_submissions_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id);
ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT fk_submissions_problem_problem_version FOREIGN KEY (problem, problem_version) REFERENCES public.problem_versions(slug, version);
ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT fk_submissions_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);
