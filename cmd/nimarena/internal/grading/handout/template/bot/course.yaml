version: 1
name: Nim                      # also the title of the assignment in Canvas
language: {{.Language}}
include: [starter]             # the files that you hand out; paths are relative to this file
{{- if .Java}}
implements: NimPlayer
forbid: [GeniusPlayer]         # course code that the bot must not use
require: [MyPlayer.java, HumanVsMyPlayer.java, MyPlayerVsRandom.java, readme.txt]
{{- else}}
require: [{{.Bot}}, readme.txt]
{{- end}}
{{- range .Rules}}
{{.}}
{{- end}}
boards: {{.Boards}}
move_time: 1s                  # any flag of nimarena check is a key, with _ for -
hints: position                # what a student is told of a mistake: none, position or strategy
# hidden_boards: [[2, 7, 11, 6]]   # these count too, and are not in the handout
# due: 2026-11-19T16:00:00-05:00
# late_per_day: 0.1                # of the points earned, for each day begun
rubric:
  - {check: files, points: 10}
{{- if .Java}}
  - {check: compiles, points: 40}     # javac *.java works, and MyPlayer implements NimPlayer
  - {name: HumanVsMyPlayer asks for a move, run: java HumanVsMyPlayer, expect: [Type a row], points: 5}
  - {name: MyPlayerVsRandom plays a game, run: java MyPlayerVsRandom, expect: [wins], points: 5}
{{- else}}
  - {check: compiles, points: 50}
{{- end}}
  - {check: legal, points: 40}
  - {check: beats_random, points: 10, bonus: true, needs: legal}
  - {check: accuracy, points: 0}      # shown to the student; give it points if you like
  # - {manual: Reflection, points: 10}  # for you to mark, with nimarena mark
