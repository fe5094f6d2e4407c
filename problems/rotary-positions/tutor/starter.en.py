def apply_rope(x, positions, base, interleaved):
    """x: (H, T, d), positions: list of T ints, base: int, interleaved: bool -> (H, T, d)"""
