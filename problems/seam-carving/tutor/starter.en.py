h, w, k = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(h)]

# TODO: remove k seams, printing each one's energy and columns. Then print the image.
