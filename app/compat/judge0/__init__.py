"""Judge0's API. Unlike our own executions its submissions are stored, since clients poll for them."""
