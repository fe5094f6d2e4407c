def sinusoidal_positions(length, d, base):
    """length、d、base: 整数 -> (length, d)"""
