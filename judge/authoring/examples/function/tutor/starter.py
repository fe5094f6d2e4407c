def softmax(x, temperature):
    """x: (n,), temperature: float -> (n,)"""
