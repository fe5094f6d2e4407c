"""Code that runs in the sandbox, on a program's own interpreter, which may be PyPy or Python 3.9."""
