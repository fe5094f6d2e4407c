# Outputs are compared word by word. For real numbers: [case_sensitive, float_tolerance, "1e-6"]
# data/sample and data/secret each have this file; keep the two alike.
output_validator_args: [case_sensitive]
