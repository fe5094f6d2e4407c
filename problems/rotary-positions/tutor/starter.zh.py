def apply_rope(x, positions, base, interleaved):
    """x: (H, T, d)，positions: T 个整数的列表，base: 整数，interleaved: 布尔值 -> (H, T, d)"""
