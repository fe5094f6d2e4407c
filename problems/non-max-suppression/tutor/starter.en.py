def nms(boxes, scores, threshold):
    """boxes: (n, 4), scores: (n,), threshold: float -> list of indices"""
