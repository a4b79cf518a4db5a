version: 1
boards: [[2, 3]]
move_time: 5s
late_penalty: 0.1
rubric:
  - {check: compiles, points: 10}
  - {check: legal, points: 50}
  - {check: accuracy, points: 20}
  - {name: Greets, run: python3 MyPlayer.py, stdin: name.txt, expect: Hello Ann, points: 20}
