problem_format_version: 2025-09
type: pass-fail
name: {zh: 混合精度量化的位宽分配, en: Bit Widths Within a Memory Budget}
uuid: a147dc0b-7585-475c-82ce-76984e2cda8a
credits: The emberjudge contributors
license: cc0
keywords: [quantisation, dynamic programming]
limits: {time_limit: 3, memory: 256}
