version: "2"
linters:
  default: standard
  enable: [errorlint, forbidigo, gocritic, nolintlint, revive, unconvert, unparam, usetesting]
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
    usetesting:
      context-background: false
  exclusions:
    rules:
      - path: (_test\.go|^examples/.*|^cmd/internal/cli/cli\.go)$
        linters: [forbidigo]
      - source: ^\s*defer .*(Close|RemoveAll)\( # of something only read, or thrown away
        linters: [errcheck]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
