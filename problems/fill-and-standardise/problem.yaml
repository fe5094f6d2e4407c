problem_format_version: 2025-09
type: pass-fail
name: {zh: 缺失值填充与标准化, en: Filling Gaps and Standardising}
uuid: fbdf6c73-6a2a-472e-b342-aef061848f3b
credits: The emberjudge contributors
license: cc0
keywords: [preprocessing, normalisation]
limits: {time_limit: 3, memory: 256}
