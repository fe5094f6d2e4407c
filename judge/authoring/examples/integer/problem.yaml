# The standard part of the package, in the ICPC format. Hints and difficulty are in emberjudge.yaml.
problem_format_version: 2025-09
uuid: 00000000-0000-0000-0000-000000000000
name:
  en: The Largest Number (example)
  zh: 最大的数（示例）
# keywords: [basics] # shown as tags
# credits: Your Name
# license: cc by-sa
limits:
  time_limit: 1 # seconds of CPU time for each case
  memory: 256 # MB
