from emberkit import Input, Int, Text

REWARD, SIZE = Int(-1000, 1000), Int(0, 50)
REWARDS = Text("the rewards", "奖励")

with Input() as read:
    read.row(REWARDS, REWARD, Int(1, 50))
    read.row(REWARDS, REWARD, Int(1, 50), sep=",")
    rows = read.json("lists")
    read.check("lists", rows, None, SIZE)
    for index, row in enumerate(rows):
        read.check(f"lists[{index}]", row, REWARD, SIZE)
    step, rewards = read.fields("report", read.json("report"), "step", "rewards")
    read.check("step", step, Int(0, 1000))
    read.check("rewards", rewards, REWARD, SIZE)
    for _ in range(50):
        read.row(REWARDS, REWARD, SIZE)
