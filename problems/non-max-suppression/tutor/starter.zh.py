def nms(boxes, scores, threshold):
    """boxes: (n, 4)，scores: (n,)，threshold: 实数 -> 下标列表"""
