- id: handoff-lint
  name: handoff lint
  description: Check the handoff and instruction files that are being committed.
  language: golang
  entry: handoff lint --staged
  pass_filenames: false
  always_run: true
