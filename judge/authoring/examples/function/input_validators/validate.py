from emberkit import Input, Int, Real

with Input() as read:
    x, temperature = read.arguments("x", "temperature")
    read.check("x", x, Real(-1000, 1000), Int(1, 100))
    read.check("temperature", temperature, Real(0.1, 5))
