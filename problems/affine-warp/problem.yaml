problem_format_version: 2025-09
type: pass-fail
name:
  zh: 仿射变换与双线性插值
  en: An Affine Warp with Bilinear Sampling
uuid: a0c5ecc8-6526-4b0c-bb3d-7c526a1a69d7
credits: The emberjudge contributors
license: cc0
keywords: [preprocessing, geometry, matrices]
limits: {time_limit: 3, memory: 256}
