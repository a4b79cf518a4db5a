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
  - {check: files, points: 5}         # README.md will do for readme.txt
{{- if .Java}}
  - {check: compiles, points: 30}     # MyPlayer is not the unchanged starter, compiles, and implements NimPlayer
  - name: HumanVsMyPlayer sets up a game between a person and MyPlayer
    run: java ProgramCheck HumanVsMyPlayer HumanPlayer
    expect: [The program sets up the right game]
    points: 5
  - name: MyPlayerVsRandom sets up a game between MyPlayer and Random
    run: java ProgramCheck MyPlayerVsRandom RandomPlayer
    expect: [The program sets up the right game]
    points: 5
{{- else}}
  - {check: compiles, points: 40}     # MyPlayer is not the unchanged starter, and it builds and starts
{{- end}}
  - {check: legal, points: 40}
  - {manual: Reflection, points: 15}  # you read the readme and mark it, with nimarena mark
  - {check: beats_random, points: 10, bonus: true, needs: legal}
  - {check: accuracy, points: 5, bonus: true, needs: beats_random}
