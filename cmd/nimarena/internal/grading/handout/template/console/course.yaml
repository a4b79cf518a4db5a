version: 1
name: Nim                      # also the title of the assignment in Canvas
language: java
include: [starter]             # the files that you hand out; paths are relative to this file
require: [Nim.java, Board.java]
# due: 2026-11-19T16:00:00-05:00
# late_per_day: 0.1                # of the points earned, for each day begun
rubric:
  - {check: files, points: 5}
  - {check: compiles, points: 15}
  - name: Board keeps the sticks, and refuses a bad move
    run: java BoardTest
    with: [tests]              # laid over the student's files, and not handed out
    expect: [Board passed every test]
    points: 20
  - name: Plays one game
    run: java Nim
    stdin: games/short.txt
    expect:                    # in this order; letter case and the amount of white space don't matter
      - "Row 1: |  Row 2: | |  Row 3: | | |  Ann, take"
      - "Row 1: |  Row 2: | |  Row 3:  Bo, take"
      - "Row 1: |  Row 2:  Row 3:  Ann, take"
      - "Bo wins."
      - "Rounds: 2"
      - "Sticks taken by Ann: 4"
      - "Sticks taken by Bo: 2"
    points: 20
  - name: Asks again after bad input
    run: java Nim
    stdin: games/bad-input.txt
    expect:
      - That is not a size.
      - That is not a size.
      - "That is not a move. Ann, take"
      - "That is not a move. Ann, take"
      - "That is not a move. Ann, take"
      - "That is not a move. Bo, take"
      - Bo wins.
    points: 10
  - name: Plays a second game, and ends with statistics
    run: java Nim
    stdin: games/two.txt
    expect:
      - Di wins.
      - "Row 1: | |  Row 2: | | |  Row 3: | | | |  Cy, take"
      - Cy wins.
      - "Rounds: 2"
      - "Sticks taken by Cy: 6"
      - "Sticks taken by Di: 3"
      - "Games played: 2"
      - "Games won by Cy: 1"
      - "Games won by Di: 1"
    points: 15
  - {manual: Style, points: 15}
