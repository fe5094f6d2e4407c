from emberkit import Input, Int

with Input() as read:
    length, d, base = read.arguments("length", "d", "base")
    read.check("length", length, Int(1, 64))
    read.check("d", d, Int(1, 64))
    read.check("base", base, Int(2, 1000000))
