version: 1
name: Nim                      # also the title of the assignment in Canvas
language: java
implements: NimPlayer
include: [starter]             # the files that you hand out; paths are relative to this file
forbid: [GeniusPlayer]         # course code that the bot must not use
require: [MyPlayer.java, HumanVsMyPlayer.java, MyPlayerVsRandom.java, readme.txt]
boards: [[1, 2, 3, 4, 5], [3, 4, 5]]
move_time: 1s                  # any flag of nimarena check is a key, with _ for -
late_penalty: 0                # 0.1 takes a tenth of the points earned
rubric:
  - {check: files, points: 10}
  - {check: compiles, points: 50}     # the pass mark: javac *.java works, and MyPlayer implements NimPlayer
  - {check: legal, points: 40}
  - {check: beats_random, points: 10, bonus: true, needs: legal}
  - {check: accuracy, points: 0}      # shown to the student; give it points if you like

# To set a score yourself, name the submission as grades.csv does.
# Don't hand out this file once it has such lines.
# overrides:
#   some_submission: {score: 90, reason: extension}
