def sinusoidal_positions(length, d, base):
    """length, d, base: ints -> (length, d)"""
