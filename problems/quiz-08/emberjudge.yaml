difficulty: medium
