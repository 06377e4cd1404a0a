version: 2
project_name: handoff

before:
  hooks:
    - go run ./internal/manual bin/share

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    tags: [urfave_cli_no_docs]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*.md
      - { src: bin/share/completions/*, dst: completions, strip_parent: true }
      - { src: bin/share/man/handoff.1, dst: man, strip_parent: true }

nfpms:
  - formats: [deb]
    description: Keeps a coding task's state and the user's rules in Markdown.
    maintainer: The handoff authors
    license: MIT
    section: devel
    recommends: [git]
    contents:
      - src: LICENSE
        dst: /usr/share/doc/handoff/copyright
      - src: README.md
        dst: /usr/share/doc/handoff/README.md
      - src: docs/*.md
        dst: /usr/share/doc/handoff/docs/
      - src: bin/share/man/handoff.1.gz
        dst: /usr/share/man/man1/handoff.1.gz
      - src: bin/share/completions/handoff.bash
        dst: /usr/share/bash-completion/completions/handoff
      - src: bin/share/completions/_handoff
        dst: /usr/share/zsh/vendor-completions/_handoff
      - src: bin/share/completions/handoff.fish
        dst: /usr/share/fish/vendor_completions.d/handoff.fish

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-dev.{{ .ShortCommit }}"
