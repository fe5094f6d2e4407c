"""Runs untrusted programs: `slot.run(program, stdin, limits)` returns what happened.

The processes, and who trusts whom:

    server      holds every secret. A thread per slot sends requests, watches them and reads their output.
    └─ keeper   only where namespaces are available; it waits for the zygote.
       └─ zygote   a warm interpreter that forks and reaps. It never sees a request or its data.
          └─ child    confines itself, takes one request straight from the server, runs it and ends.

The zygote of C and C++ is the launcher: its child executes a compiler, or the program that was built.

A child is trusted until it says "started" on the request socket, which it then closes. From there on only
the kernel is believed: exit status, time and memory come from the zygote's `wait4`. Each process is
killed by the kernel when its parent dies, so nothing is left to clean up.

A failure of the host is a `SandboxError`, and never a result. A slot tries again with new zygotes, after the
host has made anew whatever was removed.

`inside/` is the code of the keeper, zygote and child. The rest runs in the server. This package can be
imported anywhere, but `host`, `slot` and what they import need Linux.
"""
