version: 1
boards: [[2, 3]]
late_penalty: 0.1
overrides:
  ngbo: {score: 55, reason: ill}
