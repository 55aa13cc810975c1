# The binaries and their archives. Run .ci/release, which first makes the page and the notices, and sets VERSION.
version: 2
project_name: chessprolog
dist: dist/goreleaser

# Every build is a snapshot to GoReleaser, so it needs no tag and no remote, and never publishes.
snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - &build
    id: tested
    targets: [linux_amd64, windows_amd64]
    env: [CGO_ENABLED=0]
    tags: [playground]
    flags: [-trimpath, -pgo=auto, -buildvcs=false]
    ldflags: ["-s -w -X chessprolog/internal/cmd/session.released=v{{ .Version }}"]
    no_unique_dist_dir: true
    binary: "{{ .Os }}_{{ .Arch }}/chessprolog"
  - <<: *build
    id: others
    targets: [linux_arm64, windows_arm64, darwin_amd64, darwin_arm64]
    skip: "{{ .Env.ONLY_TESTED }}"

archives:
  - name_template: 'chessprolog_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    wrap_in_directory: true
    strip_binary_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    builds_info: &anonymous { owner: root, group: root }
    files:
      - { src: dist/NOTICES.txt, strip_parent: true, info: *anonymous }
      - { src: "*.md", info: *anonymous }
      - { src: "*.pl", info: *anonymous }
      - { src: docs, info: *anonymous }
      - { src: examples, info: *anonymous }
  - id: playground
    name_template: "chessprolog_{{ .Version }}_playground"
    meta: true
    wrap_in_directory: true
    formats: [zip]
    files:
      - { src: dist/playground, dst: . }

checksum:
  disable: true # .ci/release writes them, since they cover the extensions too

release:
  disable: true
