from emberkit import Input, Int, OneOf, Real

LOGIT = Real(-1000, 1000, 4)

with Input() as read:
    student, teacher, labels, temperature, alpha = read.arguments(
        "student", "teacher", "labels", "temperature", "alpha"
    )
    n, classes = read.check("student", student, LOGIT, Int(1, 16), Int(2, 12))
    read.check("teacher", teacher, LOGIT, n, classes)
    read.check("labels", labels, Int(0, classes - 1) | OneOf(-100), n)
    read.check("temperature", temperature, Real(0.5, 20, 4))
    read.check("alpha", alpha, Real(0, 1, 4))
