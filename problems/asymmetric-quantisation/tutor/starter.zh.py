x = list(map(float, input().split(",")))

# TODO: 输出零点、量化后的整数和还原后的数。
