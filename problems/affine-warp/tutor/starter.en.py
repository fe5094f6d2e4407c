height, width = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(height)]
a, b, tx = map(float, input().split())
c, d, ty = map(float, input().split())
out_height, out_width, fill = map(int, input().split())

# TODO: find where each output pixel comes from, and sample the image there.
