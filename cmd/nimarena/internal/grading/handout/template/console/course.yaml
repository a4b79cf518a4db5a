version: 1
name: Nim                      # also the title of the assignment in Canvas
language: java
include: [starter]             # the files that you hand out; paths are relative to this file
require: [Nim.java, Board.java]
# due: 2026-11-19T16:00:00-05:00
# late_per_day: 0.1                # of the points earned, for each day begun
rubric:
  - {check: files, points: 3}      # more than compiles, so that leaving out a broken file gains nothing
  - {check: compiles, points: 2}

  # The folder in with is copied over the student's files, and is not handed out.
  - name: A new Board shows three full rows
    run: java BoardTest rows
    with: [tests]
    expect: [Board passed this test]
    hidden: false
    points: 3
  - name: removeSticks takes the sticks
    run: java BoardTest remove
    with: [tests]
    expect: [Board passed this test]
    hidden: false
    points: 3
  - name: removeSticks refuses a bad row or count
    run: java BoardTest invalid
    with: [tests]
    expect: [Board passed this test]
    hidden: false
    points: 4
  - name: isEmpty says whether no stick is left
    run: java BoardTest empty
    with: [tests]
    expect: [Board passed this test]
    hidden: false
    points: 2

  # Students get these scripts. The texts must come in this order; letter case, spacing and
  # final punctuation do not matter. With "|| exit 0", a crash costs only what was not printed.
  # Each input ends with an empty line, which answers a last "Press Enter to quit".
  - name: Nim runs
    run: java Nim || exit 0
    stdin: games/short.txt     # rows of 5, so that a program which refuses small rows still counts as running
    expect: [Ann]
    points: 2
  - name: Plays the example, and ends
    run: java Nim
    stdin: games/example.txt
    expect:
      - "Row 1:  Row 2: | |  Row 3: | |"
      - "Row 1:  Row 2:  Row 3: | |"
      - Bo wins
      - "Sticks taken by Ann: 4"
      - "Sticks taken by Bo: 2"
      - "Games won by Ann: 0"
      - "Games won by Bo: 1"
      - "Average rounds: 3.0"
      - "Fewest rounds: 3"
      - "Most rounds: 3"
    reject: [Ann wins]   # only as a whole sentence, so "Ann wins: 0" may be printed
    points: 4
  - name: Plays three games, the first with two invalid moves
    run: java Nim || exit 0
    stdin: games/three-games.txt
    expect:
      - "Row 1:  Row 2: | |  Row 3: | |"
      - "Row 1:  Row 2:  Row 3: | |"
      - Ann wins
      - "Rounds: 4"
      - Bo wins
      - "Rounds: 3"
      - Bo wins
      - "Rounds: 7"
      - "Most rounds: 7"
    points: 2

  # Each of these checks one requirement. Students see only its name and its points.
  - name: Prints the board after every move
    run: java Nim || exit 0
    stdin: hidden/one-game.txt
    expect:
      - "Row 1: | | | |  Row 2: | | | |  Row 3:"
      - "Row 1: | | | |  Row 2: | | |  Row 3:"
      - "Row 1: | | | |  Row 2: |  Row 3:"
      - "Row 1: | | | |  Row 2:  Row 3:"
      - "Row 1: | | |  Row 2:  Row 3:"
      - "Row 1:  Row 2:  Row 3:"
    hidden: true
    points: 6
  - name: Reads numbers that have two digits
    run: java Nim || exit 0
    stdin: hidden/large-rows.txt
    expect: ["Sticks taken by Max: 22", "Sticks taken by Ned: 14"]
    hidden: true
    points: 2
  - name: Whoever empties the board loses
    run: java Nim || exit 0
    stdin: hidden/one-game.txt
    expect: [Kit wins]
    reject: [Lou wins]
    hidden: true
    points: 8
  - name: Counts the rounds
    run: java Nim || exit 0
    stdin: hidden/one-game.txt
    expect: ["Rounds: 6", "Sticks taken"]   # the second text keeps the first from matching "Most rounds"
    hidden: true
    points: 5
  - name: Counts the sticks that each player takes
    run: java Nim || exit 0
    stdin: hidden/one-game.txt
    expect: ["Sticks taken by Kit: 7", "Sticks taken by Lou: 5"]
    hidden: true
    points: 5
  - name: After an invalid move, the same player moves
    run: java Nim || exit 0
    stdin: hidden/invalid.txt
    expect: ["Sticks taken by Eve: 7", "Sticks taken by Fay: 2"]
    hidden: true
    points: 6
  - name: An invalid move is not a round
    run: java Nim || exit 0
    stdin: hidden/invalid.txt
    expect: ["Rounds: 5", "Sticks taken"]   # the second text keeps the first from matching "Most rounds"
    hidden: true
    points: 4
  - name: Plays again with the same names and a new size
    run: java Nim || exit 0
    stdin: hidden/three-games.txt
    expect:
      - "Row 1:  Row 2: | | |  Row 3: | | |"
      - "Row 1:  Row 2: | | | | |  Row 3: | | | | |"
      - "Row 1:  Row 2: |  Row 3: |"
    hidden: true
    points: 5
  - name: The first player starts every game, and the counts start again
    run: java Nim || exit 0
    stdin: hidden/three-games.txt
    expect:
      - "Rounds: 5"
      - "Sticks taken by Gil: 12"
      - "Sticks taken by Hal: 3"
      - "Rounds: 3"
      - "Sticks taken by Gil: 2"
      - "Sticks taken by Hal: 1"
    hidden: true
    points: 5
  - name: Counts the games that each player wins
    run: java Nim || exit 0
    stdin: hidden/five-games.txt
    expect: ["Games won by Ida: 3", "Games won by Jo: 2"]
    hidden: true
    points: 5
  - name: Gives the average rounds
    run: java Nim || exit 0
    stdin: hidden/five-games.txt
    expect: ["Average rounds: 6.4"]
    hidden: true
    points: 3
  - name: Gives the fewest rounds
    run: java Nim || exit 0
    stdin: hidden/long-games.txt
    expect: ["Fewest rounds: 11"]
    hidden: true
    points: 3
  - name: Gives the most rounds
    run: java Nim || exit 0
    stdin: hidden/five-games.txt
    expect: ["Most rounds: 9"]
    hidden: true
    points: 3

  - {manual: Style, points: 15, needs: Nim runs}
