- id: handoff-lint
  name: handoff lint
  description: Check the handoff and instruction files that are being committed, or with --all-files all of them.
  language: golang
  entry: handoff lint --staged --new-only --selected
  require_serial: true
  always_run: true
