"""Java, in a virtual machine that a confined child starts inside its own process.

A child of an ordinary zygote loads the JVM as a library (`jvm.py`), so Java needs no `exec` and gets the very
filter that Python does. The compiler runs the same way (`Compiler.java`), from memory to memory: it writes no
file, and reads none but the JDK's. Its classes come back as one bundle, which `Launcher.java` runs.
"""
