import torch
from torch.nn.functional import scaled_dot_product_attention


def decode(x, cache_k, cache_v, wq, wk, wv, wo, heads, window):
    T, D = x.shape
    q, k, v = ((x @ w).view(T, -1, D // heads).transpose(0, 1) for w in (wq, wk, wv))
    if cache_k is not None:
        k, v = torch.cat([cache_k, k], 1), torch.cat([cache_v, v], 1)
    past = k.size(1) - T
    mask = torch.ones(T, past + T, dtype=torch.bool).tril(past).triu(past - window + 1)
    y = scaled_dot_product_attention(q, k, v, attn_mask=mask, enable_gqa=True)
    return y.transpose(0, 1).reshape(T, D) @ wo, k[:, -window:], v[:, -window:]
