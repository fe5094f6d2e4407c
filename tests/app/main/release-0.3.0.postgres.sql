-- The same installation, which emberjudge 0.3.0 moved to PostgreSQL. Never edit or regenerate it.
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
CREATE TABLE public.classes (
    id bigint NOT NULL,
    name text NOT NULL,
    archived_at timestamp without time zone
);
CREATE SEQUENCE public.classes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.classes_id_seq OWNED BY public.classes.id;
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
    updated_at timestamp without time zone NOT NULL,
    owner_id bigint
);
CREATE TABLE public.exam_classes (
    exam_id bigint NOT NULL,
    class_id bigint NOT NULL
);
CREATE TABLE public.exam_counts (
    problem text NOT NULL,
    exam_id bigint NOT NULL,
    submissions bigint NOT NULL,
    accepted bigint NOT NULL
);
CREATE TABLE public.exam_marks (
    exam_id bigint NOT NULL,
    user_id bigint NOT NULL,
    problem text NOT NULL,
    score double precision,
    comment text NOT NULL,
    marked_by text NOT NULL,
    marked_at timestamp without time zone NOT NULL
);
CREATE TABLE public.exam_notices (
    exam_id bigint NOT NULL,
    id integer NOT NULL,
    text text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    before_start boolean DEFAULT false NOT NULL
);
CREATE TABLE public.exam_problems (
    exam_id bigint NOT NULL,
    problem text NOT NULL,
    "position" integer NOT NULL,
    points double precision NOT NULL,
    by_editor boolean DEFAULT true NOT NULL
);
CREATE TABLE public.exam_seats (
    exam_id bigint NOT NULL,
    user_id bigint NOT NULL,
    named boolean DEFAULT false NOT NULL,
    drawn boolean DEFAULT false NOT NULL,
    started_at timestamp without time zone,
    extra_min double precision DEFAULT '0'::double precision NOT NULL,
    chosen boolean,
    has_worked boolean DEFAULT false NOT NULL,
    extra_from timestamp without time zone,
    opens_at timestamp without time zone,
    closes_at timestamp without time zone,
    over_at timestamp without time zone,
    session text,
    address text,
    has_read boolean DEFAULT false NOT NULL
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
    last_over_at timestamp without time zone NOT NULL,
    revision integer NOT NULL,
    open_to_all boolean DEFAULT false NOT NULL,
    weight double precision DEFAULT '1'::double precision NOT NULL,
    author_id bigint,
    rules text DEFAULT 'points'::text NOT NULL,
    freeze_min double precision DEFAULT '0'::double precision NOT NULL,
    access_code text,
    addresses text DEFAULT ''::text NOT NULL,
    languages text DEFAULT ''::text NOT NULL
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
    error text,
    owner_id bigint
);
CREATE TABLE public.judge0_submissions (
    id bigint NOT NULL,
    token text NOT NULL,
    user_id bigint NOT NULL,
    size integer NOT NULL,
    created_at timestamp without time zone NOT NULL,
    started_at timestamp without time zone,
    finished_at timestamp without time zone,
    options text NOT NULL,
    ending text,
    source_code bytea NOT NULL,
    stdin bytea,
    expected_output bytea,
    stdout bytea,
    stderr bytea,
    compile_output bytea,
    additional_files bytea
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
CREATE TABLE public.memberships (
    class_id bigint NOT NULL,
    user_id bigint NOT NULL,
    role text NOT NULL,
    joined_at timestamp without time zone NOT NULL,
    left_at timestamp without time zone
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
CREATE TABLE public.problem_editors (
    problem text NOT NULL,
    user_id bigint NOT NULL,
    is_author boolean NOT NULL
);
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
    late boolean DEFAULT false NOT NULL,
    uses_attempt boolean DEFAULT true NOT NULL,
    under_exam bigint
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
CREATE TABLE public.taught_mistakes (
    slug text NOT NULL,
    name text NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.tokens (
    digest text NOT NULL,
    user_id bigint NOT NULL,
    created_at timestamp without time zone NOT NULL,
    used_at timestamp without time zone,
    remembered boolean DEFAULT true NOT NULL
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
    self_registered boolean DEFAULT false NOT NULL,
    password_unused boolean DEFAULT false NOT NULL,
    password_receipt text,
    made_by bigint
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
ALTER TABLE ONLY public.classes ALTER COLUMN id SET DEFAULT nextval('public.classes_id_seq'::regclass);
ALTER TABLE ONLY public.exams ALTER COLUMN id SET DEFAULT nextval('public.exams_id_seq'::regclass);
ALTER TABLE ONLY public.judge0_submissions ALTER COLUMN id SET DEFAULT nextval('public.judge0_submissions_id_seq'::regclass);
ALTER TABLE ONLY public.pgqueuer ALTER COLUMN id SET DEFAULT nextval('public.pgqueuer_id_seq'::regclass);
ALTER TABLE ONLY public.pgqueuer_schedules ALTER COLUMN id SET DEFAULT nextval('public.pgqueuer_schedules_id_seq'::regclass);
ALTER TABLE ONLY public.pgqueuer_statistics ALTER COLUMN id SET DEFAULT nextval('public.pgqueuer_statistics_id_seq'::regclass);
ALTER TABLE ONLY public.submission_increments ALTER COLUMN id SET DEFAULT nextval('public.submission_increments_id_seq'::regclass);
ALTER TABLE ONLY public.submissions ALTER COLUMN id SET DEFAULT nextval('public.submissions_id_seq'::regclass);
ALTER TABLE ONLY public.tasks ALTER COLUMN id SET DEFAULT nextval('public.tasks_id_seq'::regclass);
ALTER TABLE ONLY public.users ALTER COLUMN id SET DEFAULT nextval('public.users_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0019');
INSERT INTO public.blob_chunks VALUES ('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a', 0, '\x3120320a');
INSERT INTO public.blob_chunks VALUES ('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2', 0, '\x330a');
INSERT INTO public.blob_chunks VALUES ('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81', 0, '\x3220330a');
INSERT INTO public.blob_chunks VALUES ('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06', 0, '\x350a');
INSERT INTO public.blob_chunks VALUES ('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600', 0, '\x3320340a');
INSERT INTO public.blob_chunks VALUES ('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58', 0, '\x370a');
INSERT INTO public.blob_chunks VALUES ('eb54f1b8b2b5e5ab093f576b682ed59cc1ee3dc397f31f5209616ae155cc3471', 0, '\x3720380a');
INSERT INTO public.blobs VALUES ('f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a', NULL);
INSERT INTO public.blobs VALUES ('1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2', NULL);
INSERT INTO public.blobs VALUES ('337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81', NULL);
INSERT INTO public.blobs VALUES ('f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06', NULL);
INSERT INTO public.blobs VALUES ('ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600', NULL);
INSERT INTO public.blobs VALUES ('10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58', NULL);
INSERT INTO public.blobs VALUES ('eb54f1b8b2b5e5ab093f576b682ed59cc1ee3dc397f31f5209616ae155cc3471', '2027-01-04 10:46:16.282397');
INSERT INTO public.classes VALUES (1, '一班', NULL);
INSERT INTO public.classes VALUES (2, '二班', NULL);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/secret/1.ans', 'f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06', 2, NULL, 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'submissions/accepted/reference.py', 'ab2634cc39988d7e345f867d9c1026f0a06b0663ed0d86ca43fceb6bc78541f6', 46, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b2062290a', 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/secret/test_group.yaml', '89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9', 40, '\x6f75747075745f76616c696461746f725f617267733a0a2d20636173655f73656e7369746976650a', 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/sample/1.in', 'f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a', 4, NULL, 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'statement/problem.en.md', 'b6e8ab7b36506f01feee686450da136318cd2e078305b4e1aaecd5d76341eec5', 14, '\x5072696e74202461202b2062242e', 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/secret/2.in', 'ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600', 4, NULL, 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/secret/2.ans', '10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58', 2, NULL, 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/sample/test_group.yaml', '89f67a4dd1f9019bfb944ed032b200bb6bf79230053bfad7dc810ffb5d5038e9', 40, '\x6f75747075745f76616c696461746f725f617267733a0a2d20636173655f73656e7369746976650a', 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'emberjudge.yaml', 'aed57084522001e1814425b7d1f1bd648bbc3b0e55c3790fbd6dcd6c7215f019', 106, '\x72657665616c3a20736f6c7665640a7265666572656e63653a207375626d697373696f6e732f61636365707465642f7265666572656e63652e70790a756e7374617465645f6c6f63616c65733a0a20207469746c653a20656e0a202073746174656d656e743a20656e0a', 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/secret/1.in', '337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81', 4, NULL, 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/sample/1.ans', '1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2', 2, NULL, 1);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'problem.yaml', 'b3df2c83d19f5780c44135aea3901c5f884cc0c01617a100b78855d43357f949', 165, '\x70726f626c656d5f666f726d61745f76657273696f6e3a20323032352d30390a747970653a20706173732d6661696c0a6e616d653a0a2020656e3a2053756d730a757569643a2038303338626166612d383130352d353030642d626239652d6431633236333032366532320a6c696d6974733a0a20206d656d6f72793a2027323536270a20206f75747075743a20273136270a202074696d655f6c696d69743a202733270a', 2);
INSERT INTO public.draft_files VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'data/secret/new.in', 'eb54f1b8b2b5e5ab093f576b682ed59cc1ee3dc397f31f5209616ae155cc3471', 4, NULL, 3);
INSERT INTO public.drafts VALUES ('df34b70c38f3281a65a91ebde30d8b79', 'sum', 1, 3, 1, '2027-01-04 10:46:16.351722', NULL);
INSERT INTO public.exam_classes VALUES (1, 1);
INSERT INTO public.exam_classes VALUES (2, 1);
INSERT INTO public.exam_classes VALUES (2, 2);
INSERT INTO public.exam_classes VALUES (3, 2);
INSERT INTO public.exam_counts VALUES ('sum', 1, 2, 0);
INSERT INTO public.exam_counts VALUES ('sum', 2, 2, 1);
INSERT INTO public.exam_counts VALUES ('secret', 3, 1, 0);
INSERT INTO public.exam_marks VALUES (1, 4, 'sum', 25, '只差一个符号。', 'assistant', '2027-01-04 10:46:09.087757');
INSERT INTO public.exam_marks VALUES (1, 5, 'sum', NULL, 'Why a < 3?', 'teacher', '2027-01-04 10:46:09.3598');
INSERT INTO public.exam_problems VALUES (1, 'sum', 0, 40, true);
INSERT INTO public.exam_problems VALUES (1, 'basics', 1, 60, true);
INSERT INTO public.exam_problems VALUES (2, 'sum', 0, 100, true);
INSERT INTO public.exam_problems VALUES (3, 'secret', 0, 100, true);
INSERT INTO public.exam_seats VALUES (1, 4, false, true, NULL, 0, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.exam_seats VALUES (1, 5, false, true, NULL, 0, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.exam_seats VALUES (2, 4, false, true, NULL, 0, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.exam_seats VALUES (2, 5, false, true, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.exam_seats VALUES (2, 6, false, true, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.exam_seats VALUES (3, 6, false, true, '2027-01-04 10:46:17.06981', 0, NULL, false, NULL, NULL, NULL, NULL, '8f2530cd96ebc2df53daedb8c9fe6f639ad51f3891da30a5f28bae99ee630f7e', '127.0.0.1', true);
INSERT INTO public.exams VALUES (1, 'midterm', 'Midterm', NULL, '2027-01-04 09:46:05.042468', '2027-01-04 10:46:08.512496', '2027-01-04 10:46:08.512496', NULL, 0, 0, 'score', 50, false, false, '2027-01-04 10:46:08.512496', 5, false, 2, 2, 'points', 0, NULL, '', '');
INSERT INTO public.exams VALUES (2, 'cup', 'Cup', NULL, '2027-01-04 09:46:12.645428', '2027-01-04 10:46:14.494695', '2027-01-04 10:46:14.494695', NULL, 0, 0, 'score', 50, true, false, '2027-01-04 10:46:14.494695', 2, false, 1, 2, 'icpc', 30, NULL, '', '');
INSERT INTO public.exams VALUES (3, 'lab', 'Lab', NULL, '2027-01-04 09:46:16.769833', '2099-01-01 00:00:00', '2099-01-01 00:00:00', NULL, 0, 0, 'score', 50, false, false, '2099-01-01 00:00:00', 1, false, 1, 2, 'points', 0, 'tiger', '127.0.0.0/8', 'python');
INSERT INTO public.jobs VALUES ('aed26cd5a5e7c72321d732da1dbc19b6', 'teaching', 'sum', 'done', '2027-01-04 10:46:09.66401', '2027-01-04 10:46:11.814708', '{"slug":"sum","version":1,"name":"multiplies","named":1}', NULL, 2);
INSERT INTO public.memberships VALUES (1, 2, 'teacher', '2027-01-04 10:45:56.762095', NULL);
INSERT INTO public.memberships VALUES (2, 2, 'teacher', '2027-01-04 10:45:57.070581', NULL);
INSERT INTO public.memberships VALUES (1, 3, 'assistant', '2027-01-04 10:45:57.992429', NULL);
INSERT INTO public.memberships VALUES (1, 4, 'pupil', '2027-01-04 10:45:59.616711', NULL);
INSERT INTO public.memberships VALUES (1, 5, 'pupil', '2027-01-04 10:45:59.616711', '2027-01-04 10:46:15.049042');
INSERT INTO public.memberships VALUES (2, 6, 'pupil', '2027-01-04 10:45:59.618289', NULL);
INSERT INTO public.pgqueuer VALUES (1, 0, NULL, '2027-01-04 10:47:23.751067+00', '2027-01-04 10:47:23.751067+00', '2027-01-04 10:47:23.751067+00', '2027-01-04 10:47:23.751067+00', 'queued', '6:python', NULL, '\x5b382c20362c2022707974686f6e222c2066616c73652c205b22736563726574222c20315d2c205b5d5d', 'null', 0, NULL);
INSERT INTO public.pgqueuer_log VALUES (1, '2027-01-04 10:47:23.751067+00', 1, 'queued', 0, '6:python', NULL, false);
INSERT INTO public.problem_editors VALUES ('sum', 2, true);
INSERT INTO public.problem_editors VALUES ('basics', 2, true);
INSERT INTO public.problem_editors VALUES ('secret', 2, true);
INSERT INTO public.problem_previews VALUES ('sum', 149, '{"statement":{"und":"Print $a + b$."},"samples":[{"name":"sample/1","input":"1 2\n","answer":"3\n","explanation":{},"interaction":null}],"images":[]}');
INSERT INTO public.problem_previews VALUES ('basics', 41, '{"statement":{},"samples":[],"images":[]}');
INSERT INTO public.problem_previews VALUES ('secret', 149, '{"statement":{"und":"Print $a + b$."},"samples":[{"name":"sample/1","input":"1 2\n","answer":"3\n","explanation":{},"interaction":null}],"images":[]}');
INSERT INTO public.problem_versions VALUES ('sum', 1, false, '5f992aa8d331a27b83bcc0f7439cc0d2d8f9f6f9d184d7a3dff0e4815fc6b765', '5f992aa8d331a27b83bcc0f7439cc0d2d8f9f6f9d184d7a3dff0e4815fc6b765', '2027-01-04 10:46:04.355032', '{"format":2,"title":{"und":"Sum"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[],"function":null,"input_file":null,"output_file":null,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/2","group":null,"sample":false,"input":{"digest":"ce434a743148081fcb8cbbaf67ac1f09cbe2dcf9515fadb668d7a6e555825600","size":4},"answer":{"digest":"10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[{"name":"accepted/reference.py","source":{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a + b)\n"}},"expected":"accepted"}],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO public.problem_versions VALUES ('basics', 1, false, 'cb2db023392c6100e164d7bbccc9285d1454e2ef853682a1cb1fad4dba1e2aa4', 'cb2db023392c6100e164d7bbccc9285d1454e2ef853682a1cb1fad4dba1e2aa4', '2027-01-04 10:46:04.882876', '{"format":2,"title":{"und":"Basics"},"statement":{},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[{"text":{"en":"The-question: $1 + 1$?","zh":"The-question: $1 + 1$?"},"choices":[{"en":"one","zh":"one"},{"en":"two","zh":"two"},{"en":"three","zh":"three"}],"multiple":false,"right":[1],"accepted":[],"tolerance":null,"follows":false,"explanation":{"en":"The-explanation","zh":"The-explanation"},"topic":""},{"text":{"en":"Which are odd?","zh":"Which are odd?"},"choices":[{"en":"five","zh":"five"},{"en":"six","zh":"six"},{"en":"seven","zh":"seven"}],"multiple":true,"right":[0,2],"accepted":[],"tolerance":null,"follows":false,"explanation":{},"topic":""},{"text":{"en":"Name `max(x, 0)`.","zh":"`max(x, 0)` 叫什么？"},"choices":[],"multiple":false,"right":[],"accepted":["ReLU","The-key"],"tolerance":null,"follows":false,"explanation":{},"topic":""}],"function":null,"input_file":null,"output_file":null,"cases":[],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO public.problem_versions VALUES ('basics', 2, false, 'f434772d6273d62b4eb0bdb67f4fec13b366aa5c315fda734aa0b530f9158c30', 'f434772d6273d62b4eb0bdb67f4fec13b366aa5c315fda734aa0b530f9158c30', '2027-01-04 10:46:12.403708', '{"format":2,"title":{"und":"Basics"},"statement":{},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[{"text":{"en":"Which are odd?","zh":"Which are odd?"},"choices":[{"en":"five","zh":"five"},{"en":"six","zh":"six"},{"en":"seven","zh":"seven"}],"multiple":true,"right":[0,2],"accepted":[],"tolerance":null,"follows":false,"explanation":{},"topic":""},{"text":{"en":"Name `max(x, 0)`.","zh":"`max(x, 0)` 叫什么？"},"choices":[],"multiple":false,"right":[],"accepted":["ReLU","The-key"],"tolerance":null,"follows":false,"explanation":{},"topic":""},{"text":{"en":"The-question: $1 + 1$?","zh":"The-question: $1 + 1$?"},"choices":[{"en":"one","zh":"one"},{"en":"two","zh":"two"},{"en":"three","zh":"three"}],"multiple":false,"right":[1],"accepted":[],"tolerance":null,"follows":false,"explanation":{"en":"The-explanation","zh":"The-explanation"},"topic":""}],"function":null,"input_file":null,"output_file":null,"cases":[],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO public.problem_versions VALUES ('secret', 1, false, '9e39884b19ea3e4d3cfe6e1a41af75f4a34a9178592dcdeccb23d612dc243719', '9e39884b19ea3e4d3cfe6e1a41af75f4a34a9178592dcdeccb23d612dc243719', '2027-01-04 10:46:16.642004', '{"format":2,"title":{"und":"Secret"},"statement":{"und":"Print $a + b$."},"images":{},"tags":[],"difficulty":null,"credit":"","time_limit_ms":3000,"limit_rule":null,"memory_limit_mb":256,"output_limit_mb":16,"source_limit_kb":null,"languages":[],"questions":[],"function":null,"input_file":null,"output_file":null,"cases":[{"name":"sample/1","group":null,"sample":true,"input":{"digest":"f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a","size":4},"answer":{"digest":"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}},{"name":"secret/1","group":null,"sample":false,"input":{"digest":"337b794ce718a09a620090d53541c3b4640a64133bbee2188444810cd3169f81","size":4},"answer":{"digest":"f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06","size":2},"rules":null,"leeway":null,"shown_input":null,"shown_answer":null,"explanation":{}}],"groups":[],"rules":{"comparison":{"case_sensitive":true,"space_sensitive":false,"absolute_tolerance":null,"relative_tolerance":null},"checker_args":[],"validator_args":[]},"deliberate_ties":[],"checker":null,"interactor":null,"transcripts":[],"validators":[],"generator":null,"solutions":[],"mistakes":[],"steps":[],"pool":[],"editorial":{},"pitfalls":{},"starter":{},"starters":{},"reveal":"solved"}');
INSERT INTO public.problems VALUES ('sum', 1, true, 4, 1, '{"title":{"und":"Sum"},"tags":[],"difficulty":null,"style":"stdio","time_limit_ms":3000,"memory_limit_mb":256,"languages":[]}', 'sum', '[]', false, NULL, 'stdio', NULL);
INSERT INTO public.problems VALUES ('basics', 2, true, 0, 0, '{"title":{"und":"Basics"},"tags":[],"difficulty":null,"style":"quiz","time_limit_ms":3000,"memory_limit_mb":256,"languages":[]}', 'basics', '[]', true, NULL, 'quiz', NULL);
INSERT INTO public.problems VALUES ('secret', 1, true, 1, 0, '{"title":{"und":"Secret"},"tags":[],"difficulty":null,"style":"stdio","time_limit_ms":3000,"memory_limit_mb":256,"languages":[]}', 'secret', '[]', true, NULL, 'stdio', NULL);
INSERT INTO public.progress VALUES ('aed26cd5a5e7c72321d732da1dbc19b6', '{"code":"step_comparing","template":"Comparing submissions","parameters":{}}', 0, 1);
INSERT INTO public.solvers VALUES (4, 'basics');
INSERT INTO public.solvers VALUES (4, 'sum');
INSERT INTO public.submission_contents VALUES (1, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202a2062290a', '{"message":null,"hint":{"text":{},"mistake":"multiplies"},"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","exit_code":0,"difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null}],"finished":null,"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO public.submission_contents VALUES (2, '\x7b2276657273696f6e223a312c22616e7377657273223a5b5b315d2c5b302c325d2c2252654c55225d7d', '{"message":null,"hint":null,"cases":[{"name":"1","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null},{"name":"2","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null},{"name":"3","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null}],"finished":null,"verdict":"AC","score":100.0,"time_ms":0,"memory_kb":0}');
INSERT INTO public.submission_contents VALUES (3, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b20622069662061203c203320656c73652030290a', '{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":4180,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null}],"finished":null,"verdict":"WA","score":50.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO public.submission_contents VALUES (4, '\x7b2276657273696f6e223a312c22616e7377657273223a5b5b315d2c5b305d2c6e756c6c5d7d', '{"message":null,"hint":null,"cases":[{"name":"1","group":null,"sample":false,"verdict":"WA","time_ms":null,"memory_kb":null,"error":null},{"name":"2","group":null,"sample":false,"verdict":"WA","time_ms":null,"memory_kb":null,"error":null},{"name":"3","group":null,"sample":false,"verdict":"AC","time_ms":null,"memory_kb":null,"error":null}],"finished":null,"verdict":"WA","score":33.33,"time_ms":0,"memory_kb":0}');
INSERT INTO public.submission_contents VALUES (5, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b20622069662061203c203320656c73652030290a', '{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4180,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4180,"error":null}],"finished":null,"verdict":"WA","score":50.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO public.submission_contents VALUES (6, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b2062290a', '{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"3\n","stderr":"","exit_code":0,"difference":null,"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4180,"error":null},{"name":"secret/2","group":null,"sample":false,"verdict":"AC","time_ms":1,"memory_kb":4232,"error":null}],"finished":null,"verdict":"AC","score":100.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO public.submission_contents VALUES (7, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202a2062290a', '{"message":null,"hint":null,"cases":[{"name":"sample/1","group":null,"sample":true,"verdict":"WA","time_ms":1,"memory_kb":4232,"error":null,"input":"1 2\n","expected":"3\n","stdout":"2\n","stderr":"","exit_code":0,"difference":{"line":1,"token":1,"expected":"3","got":"2"},"message":null},{"name":"secret/1","group":null,"sample":false,"verdict":"WA","time_ms":1,"memory_kb":4232,"error":null}],"finished":null,"verdict":"WA","score":0.0,"time_ms":1,"memory_kb":4232}');
INSERT INTO public.submission_contents VALUES (8, '\x612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b2062290a', NULL);
INSERT INTO public.submissions VALUES (1, 4, 'sum', 1, 'python', 'done', 0, 0, 'WA', 0, 1, 4232, 'multiplies', '2027-01-04 10:46:06.333549', '2027-01-04 10:46:06.731549', 46, 602, false, 1, false, true, 1);
INSERT INTO public.submissions VALUES (2, 4, 'basics', 2, 'quiz', 'done', 0, 0, 'AC', 100, NULL, NULL, NULL, '2027-01-04 10:46:06.924458', '2027-01-04 10:46:12.474362', 42, 412, false, 1, false, false, 1);
INSERT INTO public.submissions VALUES (3, 5, 'sum', 1, 'python', 'done', 0, 0, 'WA', 50, 1, 4232, NULL, '2027-01-04 10:46:07.114482', '2027-01-04 10:46:07.286487', 62, 532, false, 1, false, true, 1);
INSERT INTO public.submissions VALUES (4, 5, 'basics', 2, 'quiz', 'done', 0, 0, 'WA', 33.33333333333333, NULL, NULL, NULL, '2027-01-04 10:46:07.371985', '2027-01-04 10:46:12.475151', 38, 412, false, 1, false, false, 1);
INSERT INTO public.submissions VALUES (5, 4, 'sum', 1, 'python', 'done', 0, 0, 'WA', 50, 1, 4232, NULL, '2027-01-04 10:46:12.958696', '2027-01-04 10:46:13.14426', 62, 532, false, 2, false, true, 2);
INSERT INTO public.submissions VALUES (6, 4, 'sum', 1, 'python', 'done', 0, 0, 'AC', 100, 1, 4232, NULL, '2027-01-04 10:46:13.235967', '2027-01-04 10:46:13.414025', 46, 533, false, 2, false, true, 2);
INSERT INTO public.submissions VALUES (7, 6, 'secret', 1, 'python', 'done', 0, 0, 'WA', 0, 1, 4232, NULL, '2027-01-04 10:46:17.271565', '2027-01-04 10:46:17.507552', 46, 467, false, 3, false, true, 3);
INSERT INTO public.submissions VALUES (8, 6, 'secret', 1, 'python', 'queued', 0, 0, NULL, NULL, NULL, NULL, NULL, '2027-01-04 10:46:54.705833', NULL, 46, 0, false, 3, false, true, 3);
INSERT INTO public.taught_mistakes VALUES ('sum', 'multiplies', '{"name":"multiplies","hint":{"und":"Add."},"sources":[{"language":"python","entry":"solution.py","files":{"solution.py":"a, b = map(int, input().split())\nprint(a * b)\n"}}],"approximate":false}');
INSERT INTO public.tokens VALUES ('290c5df33b5ce67c863e69c84874c8ca8ec86844b2c23b31a8ca6c00b5c3bbed', 2, '2027-01-04 10:45:57.778202', NULL, true);
INSERT INTO public.tokens VALUES ('06bccc46e7b88078a3dc6822140a8719c5dcdb418c9cf8ce259cfd6ae233f1ab', 3, '2027-01-04 10:46:00.138113', NULL, true);
INSERT INTO public.tokens VALUES ('6795aac168e8b8034856cb9862c201939a51a2ef2cf6c0668c46198b464329c5', 4, '2027-01-04 10:46:00.60952', NULL, true);
INSERT INTO public.tokens VALUES ('fe5a56a055b3fb860d296575ace3d8a113b22a1b48ad07888051abc1a74ea2df', 5, '2027-01-04 10:46:01.081028', NULL, true);
INSERT INTO public.tokens VALUES ('d985620bd9ee45f313656e9cd00e42066ebefc4bcd8e6fde15d2787b1e7333e9', 6, '2027-01-04 10:46:01.522753', NULL, true);
INSERT INTO public.users VALUES (1, 'admin', 'admin', '', NULL, true, false, '2027-01-04 10:45:48.734674', false, 0, false, false, NULL, NULL);
INSERT INTO public.users VALUES (2, 'teacher', 'teacher', '李老师', '$argon2id$v=19$m=19456,t=2,p=1$lHcXXiNB7ciJ81/XNPBaIw$fy3QAp4bwFZMS3bkLs/5zhI6OgzyH3jX3vhbk/o31d8', false, false, '2027-01-04 10:45:55.338241', false, 0, false, false, NULL, NULL);
INSERT INTO public.users VALUES (3, 'assistant', 'assistant', 'Ada', '$argon2id$v=19$m=19456,t=2,p=1$AaRa4f7LfU9EHAr5FyCemw$3QELgxPCxy9njY094+pkGdhUoI7QYTXIuIVlY5+nsb4', false, false, '2027-01-04 10:45:55.961692', false, 0, false, false, NULL, NULL);
INSERT INTO public.users VALUES (4, 'ming', 'ming', '王小明', '$argon2id$v=19$m=19456,t=2,p=1$Ddjv6DP1Oo2EMPOiH0uDOQ$bTA+XM7Cuh5cnU8JI1zNV3i3mnAhXcuak48/P/sX8MU', false, false, '2027-01-04 10:45:59.527324', false, 2275, false, false, NULL, 2);
INSERT INTO public.users VALUES (5, 'hong', 'hong', '张小红', '$argon2id$v=19$m=19456,t=2,p=1$Qy1Nuxy+dtj8yc/V73Gn9w$8cAVqtB0pRJPrpruwszhmN3dp99t/wwpootRGxXE8iY', false, false, '2027-01-04 10:45:59.572448', false, 1044, false, false, NULL, 2);
INSERT INTO public.users VALUES (6, 'gang', 'gang', '刘小刚', '$argon2id$v=19$m=19456,t=2,p=1$cpsrDqV2WtvEFBYBjYEyyg$NW0i8vu9pWEE40qf927ts1P9dXkwbKx6vlMXpc1KQmQ', false, false, '2027-01-04 10:45:59.573087', false, 559, false, false, NULL, 2);
SELECT pg_catalog.setval('public.classes_id_seq', 2, true);
SELECT pg_catalog.setval('public.exams_id_seq', 3, true);
SELECT pg_catalog.setval('public.judge0_submissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.pgqueuer_id_seq', 1, true);
SELECT pg_catalog.setval('public.pgqueuer_log_id_seq', 1, true);
SELECT pg_catalog.setval('public.pgqueuer_schedules_id_seq', 1, false);
SELECT pg_catalog.setval('public.pgqueuer_statistics_id_seq', 1, false);
SELECT pg_catalog.setval('public.submission_increments_id_seq', 1, false);
SELECT pg_catalog.setval('public.submissions_id_seq', 8, true);
SELECT pg_catalog.setval('public.tasks_id_seq', 1, false);
SELECT pg_catalog.setval('public.users_id_seq', 6, true);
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
ALTER TABLE ONLY public.classes
    ADD CONSTRAINT pk_classes PRIMARY KEY (id);
ALTER TABLE ONLY public.draft_files
    ADD CONSTRAINT pk_draft_files PRIMARY KEY (draft, path);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT pk_drafts PRIMARY KEY (id);
ALTER TABLE ONLY public.exam_classes
    ADD CONSTRAINT pk_exam_classes PRIMARY KEY (exam_id, class_id);
ALTER TABLE ONLY public.exam_counts
    ADD CONSTRAINT pk_exam_counts PRIMARY KEY (problem, exam_id);
ALTER TABLE ONLY public.exam_marks
    ADD CONSTRAINT pk_exam_marks PRIMARY KEY (exam_id, user_id, problem);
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
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT pk_memberships PRIMARY KEY (class_id, user_id);
ALTER TABLE ONLY public.problem_editors
    ADD CONSTRAINT pk_problem_editors PRIMARY KEY (problem, user_id);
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
ALTER TABLE ONLY public.taught_mistakes
    ADD CONSTRAINT pk_taught_mistakes PRIMARY KEY (slug, name);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (digest);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT pk_uploads PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (name);
ALTER TABLE ONLY public.classes
    ADD CONSTRAINT uq_classes_name UNIQUE (name);
ALTER TABLE ONLY public.exams
    ADD CONSTRAINT uq_exams_slug UNIQUE (slug);
ALTER TABLE ONLY public.judge0_submissions
    ADD CONSTRAINT uq_judge0_submissions_token UNIQUE (token);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_username_key UNIQUE (username_key);
CREATE INDEX ix_blobs_staged_at ON public.blobs USING btree (staged_at);
CREATE INDEX ix_draft_files_digest ON public.draft_files USING btree (digest);
CREATE INDEX ix_exam_classes_class_id ON public.exam_classes USING btree (class_id);
CREATE INDEX ix_exam_marks_user_id ON public.exam_marks USING btree (user_id);
CREATE INDEX ix_exam_seats_user_id ON public.exam_seats USING btree (user_id);
CREATE INDEX ix_exams_owner_id_last_over_at ON public.exams USING btree (owner_id, last_over_at);
CREATE INDEX ix_judge0_submissions_finished_at ON public.judge0_submissions USING btree (finished_at);
CREATE INDEX ix_judge0_submissions_user_id_finished_at_id ON public.judge0_submissions USING btree (user_id, finished_at, id);
CREATE INDEX ix_memberships_user_id ON public.memberships USING btree (user_id);
CREATE INDEX ix_problem_editors_user_id ON public.problem_editors USING btree (user_id);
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
    ADD CONSTRAINT fk_exam_classes_class_id FOREIGN KEY (class_id) REFERENCES public.classes(id);
ALTER TABLE ONLY public.exam_classes
    ADD CONSTRAINT fk_exam_classes_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_marks
    ADD CONSTRAINT fk_exam_marks_exam_id FOREIGN KEY (exam_id) REFERENCES public.exams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_marks
    ADD CONSTRAINT fk_exam_marks_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT fk_memberships_class_id FOREIGN KEY (class_id) REFERENCES public.classes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT fk_memberships_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.problem_editors
    ADD CONSTRAINT fk_problem_editors_problem FOREIGN KEY (problem) REFERENCES public.problems(slug);
ALTER TABLE ONLY public.problem_editors
    ADD CONSTRAINT fk_problem_editors_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.taught_mistakes
    ADD CONSTRAINT fk_taught_mistakes_slug FOREIGN KEY (slug) REFERENCES public.problems(slug);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);
