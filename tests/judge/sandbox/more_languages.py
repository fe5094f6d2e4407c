"""The columns of JavaScript, Go and Rust in the table of misbehaving programs."""

from tests.judge.languages.conftest import go, javascript, rust

JS_RECURSE = "const f = n => n ? f(n - 1) + 1 : 0;"
JS_PATH = 'fs.readFileSync(0, "utf8").trim()'
IN_JAVASCRIPT = {
    name: javascript(body)
    for name, body in {
        "ends": "",
        "exit_status": "process.exit(3)",
        "crashes": "null.x",
        "spins": "for (;;);",
        "sleeps": "setTimeout(() => {}, 30000)",
        "floods": "for (;;) console.log('x'.repeat(999))",
        "writes_a_file": 'fs.writeFileSync(require("os").tmpdir() + "/a", "x"); fs.readFileSync("a")',
        "fills_its_folder": 'fs.ftruncateSync(fs.openSync("a", "w"), 70 << 20)',
        "hogs": "const all = []; while (all.length < 50) all.push(new Array(1 << 19).fill(0.5))",
        "hogs_and_frees": "Buffer.alloc(100 << 20, 1)",
        "is_refused_memory": "new ArrayBuffer(2 ** 45)",
        "leaves_pages_untouched": "new Uint8Array(1 << 30)[0] = 1",
        "makes_garbage": "const a = []; for (let i = 0; i < 400; i++) a[i % 25] = Array(1 << 17).fill(i)",
        "recurses_deeply": JS_RECURSE + "f(1000000)",
        "recurses_for_good": JS_RECURSE + "f(-1)",
        "read": f"fs.readFileSync({JS_PATH})",
        "write": f"fs.appendFileSync({JS_PATH}, '')",
        "remove": f"fs.unlinkSync({JS_PATH})",
        "create": 'fs.writeFileSync("../new", "")',
        "read_proc": 'fs.readFileSync("/proc/self/status")',
        "exec": 'require("child_process").execFileSync(process.execPath, ["-v"])',
        "socket": 'require("dgram").createSocket("udp4").bind(0, "127.0.0.1").unref()',
        "signal": "process.kill(process.ppid, 0)",
    }.items()
}

GO_RECURSE = "func f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }"
GO_TOUCH = (
    "var kept []byte; func touch(n int) { kept = make([]byte, n); for i := range kept { kept[i] = 1 } }"
)
GO_MUST = (
    "func must(err error) { if err != nil { os.Exit(1) } }; func path() (p string) { fmt.Scan(&p); return }"
)
IN_GO = {
    "ends": go(""),
    "exit_status": go("os.Exit(3)"),
    "crashes": go("os.Args[5] = os.Args[0]"),
    "spins": go("for {}"),
    "sleeps": go("time.Sleep(30 * time.Second)"),
    "floods": go('for { fmt.Printf("%999d", 1) }'),
    "writes_a_file": go('_, err := os.CreateTemp("", ""); must(err)', GO_MUST),
    "fills_its_folder": go('file, _ := os.Create("a"); file.Truncate(70 << 20)'),
    "hogs": go("touch(200 << 20)", GO_TOUCH),
    "hogs_and_frees": go("touch(70 << 20); kept = nil; runtime.GC()", GO_TOUCH),
    "is_refused_memory": go("touch(1 << 40)", GO_TOUCH),
    "leaves_pages_untouched": go("big[0] = 1", "var big [1 << 30]byte"),
    "makes_garbage": go(
        "var all [160][]byte; for i := 0; i < 1600; i++ { touch(1 << 18); all[i%160] = kept }", GO_TOUCH
    ),
    "recurses_deeply": go("f(2000000)", GO_RECURSE),
    "recurses_for_good": go("f(-1)", GO_RECURSE),
    "recurses_deeply_in_a_thread": go(
        "c := make(chan int); go func() { c <- f(2000000) }(); <-c", GO_RECURSE
    ),
    "starts_too_many_threads": go(
        "for i := 0; i < 300; i++ { go func() { runtime.LockOSThread(); select {} }() }; time.Sleep(9e9)"
    ),
    **{
        name: go(body, GO_MUST)
        for name, body in {
            "read": "_, err := os.Open(path()); must(err)",
            "write": "_, err := os.OpenFile(path(), os.O_WRONLY, 0); must(err)",
            "remove": "must(os.Remove(path()))",
            "create": '_, err := os.Create("../new"); must(err)',
            "read_proc": '_, err := os.Open("/proc/self/status"); must(err)',
            "exec": '_, err := os.StartProcess("/proc/self/exe", nil, &os.ProcAttr{}); must(err)',
            "socket": "_, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0); must(err)",
            "signal": "must(syscall.Kill(os.Getppid(), 0))",
        }.items()
    },
}

# The optimiser cannot see through this, and older releases lack `black_box`.
RUST_KEEP = "fn keep<T: Copy>(x: &T) -> T { unsafe { std::ptr::read_volatile(x) } }"
RUST_RECURSE = RUST_KEEP + "fn f(n: i64) -> i64 { if n == 0 { 0 } else { keep(&f(n - 1)) + 1 } }"
RUST_TOUCH = "fn touch(n: usize) { for x in &mut vec![0u64; n / 8] { unsafe { ptr::write_volatile(x, 1) } } }"
RUST_MUST = """
fn must<T>(result: io::Result<T>) { process::exit(result.is_err() as i32) }
fn path() -> String { let mut p = String::new(); io::stdin().read_line(&mut p).unwrap(); p.trim().into() }
extern "C" { fn fork() -> i32; fn kill(pid: i32, signal: i32) -> i32; fn getppid() -> i32; }
"""
IN_RUST = {
    "ends": rust(""),
    "exit_status": rust("process::exit(3);"),
    "crashes": rust("env::args().nth(5).unwrap();"),
    "spins": rust("loop {}"),
    "sleeps": rust("thread::sleep(time::Duration::from_secs(30));"),
    "floods": rust('loop { println!("{:999}", 1); }'),
    "writes_a_file": rust('fs::write(env::temp_dir().join("a"), "x").unwrap(); fs::read("a").unwrap();'),
    "fills_its_folder": rust('fs::File::create("a").unwrap().set_len(70 << 20);'),
    "hogs": rust("touch(200 << 20);", RUST_TOUCH),
    "hogs_and_frees": rust("touch(70 << 20);", RUST_TOUCH),
    "is_refused_memory": rust("touch(1 << 45);", RUST_TOUCH),
    "leaves_pages_untouched": rust("keep(&vec![0u8; 1 << 30].as_ptr());", RUST_KEEP),
    "recurses_deeply": rust("f(2000000);", RUST_RECURSE),
    "recurses_for_good": rust("f(-1);", RUST_RECURSE),
    "recurses_deeply_in_a_thread": rust("thread::spawn(|| f(2000000)).join().unwrap();", RUST_RECURSE),
    "starts_too_many_threads": rust("for _ in 0..300 { thread::spawn(thread::park); } thread::park();"),
    **{
        name: rust(body, RUST_MUST)
        for name, body in {
            "read": "must(fs::File::open(path()));",
            "write": "must(fs::OpenOptions::new().append(true).open(path()));",
            "remove": "must(fs::remove_file(path()));",
            "create": 'must(fs::File::create("../new"));',
            "read_proc": 'must(fs::File::open("/proc/self/status"));',
            "fork": "process::exit(unsafe { fork() < 0 } as i32);",
            "exec": 'must(process::Command::new("/proc/self/exe").spawn());',
            "socket": 'must(net::UdpSocket::bind("127.0.0.1:0"));',
            "signal": "process::exit(unsafe { kill(getppid(), 0) < 0 } as i32);",
        }.items()
    },
}
