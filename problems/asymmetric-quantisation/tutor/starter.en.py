x = list(map(float, input().split(",")))

# TODO: print the zero point, the quantised integers and the restored values.
