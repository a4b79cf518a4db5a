version: 1
name: Nim
language: Java
implements: NimPlayer
include: [course]
forbid: GeniusPlayer
require: [MyPlayer.java, readme.txt]
boards: [[1, 2, 3, 4, 5], [3, 4, 5]]
move_time: 1s
late_penalty: 0.1
rubric:
  - {check: files, points: 10}
  - {check: compiles, points: 50}
  - {check: legal, points: 40}
  - {check: beats_random, points: 10, bonus: true, needs: legal, above: 0.6}
  - {check: accuracy, points: 4}
overrides:
  007: {score: 90, reason: extension}
