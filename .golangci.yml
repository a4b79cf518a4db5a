version: "2"
linters:
  default: standard
  enable: [errorlint, forbidigo, gocritic, lll, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions:
        # The commands check their output once, at the end.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|os\.Exit|log\.Fatal.*)$
          msg: library packages never print or exit
    lll:
      line-length: 120
      tab-width: 4
    usetesting:
      context-background: false
  exclusions:
    rules:
      - path: (_test\.go|^examples/.*|^cmd/internal/command/command.go)$
        linters: [forbidigo]
      - path: ^examples/ # whose methods have the signatures that the referee looks for
        linters: [unparam]
      - path: _test\.go$ # whose tables hold whole bots
        linters: [lll]
      - source: ^\s*defer .*(Close|RemoveAll)\( # of something only read, or thrown away
        linters: [errcheck]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
