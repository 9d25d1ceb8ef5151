version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - funlen
    - ginkgolinter
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    funlen:
      lines: 70
      statements: 45
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        spec:
          files: ["${base-path}/spec/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/agent, desc: the contract depends on nothing of ours }
            - { pkg: github.com/gangway-wsl/gangway/impl, desc: the contract depends on nothing of ours }
            - { pkg: github.com/gangway-wsl/gangway/harness, desc: the contract depends on nothing of ours }
            - { pkg: github.com/gangway-wsl/gangway/fakes, desc: the contract depends on nothing of ours }
            - { pkg: github.com/gangway-wsl/gangway/features, desc: the contract depends on nothing of ours }
            - { pkg: github.com/gangway-wsl/gangway/reports, desc: the contract depends on nothing of ours }
        judges:
          files: ["${base-path}/harness/**", "${base-path}/fakes/**", "${base-path}/reports/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/impl, desc: what judges an implementation shares no code with one }
            - { pkg: github.com/gangway-wsl/gangway/agent, desc: what judges an implementation shares no code with one }
        libraries:
          files: ["!${base-path}/ci/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/ci, desc: ci holds programs that use the rest }
        rpc:
          files: ["${base-path}/impl/rpc/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/impl/web, desc: one face never calls another }
        web:
          files: ["${base-path}/impl/web/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/impl/rpc, desc: one face never calls another }
        fakes:
          files: ["${base-path}/fakes/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/harness, desc: the fakes stand without the harness }
        product:
          files: ["${base-path}/impl/**", "${base-path}/agent/**", "!$test"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/harness, desc: the product cannot tell a test from real use }
            - { pkg: github.com/gangway-wsl/gangway/fakes, desc: the product cannot tell the fake from WSL }
        host:
          list-mode: lax
          files: ["${base-path}/impl/**"]
          allow:
            - github.com/gangway-wsl/gangway/agent/wire
            - github.com/gangway-wsl/gangway/agent/ops
            - github.com/gangway-wsl/gangway/agent/budget
            - github.com/gangway-wsl/gangway/agent/charset
            - github.com/gangway-wsl/gangway/agent/clip
            - github.com/gangway-wsl/gangway/agent/lines
            - github.com/gangway-wsl/gangway/agent/script
            - github.com/gangway-wsl/gangway/agent/drives
            - github.com/gangway-wsl/gangway/agent/secrets
          deny:
            - { pkg: github.com/gangway-wsl/gangway/agent, desc: the host shares only these with the agent }
        agent:
          files: ["${base-path}/agent/**"]
          deny:
            - { pkg: github.com/gangway-wsl/gangway/impl, desc: the agent knows nothing of the host }
  exclusions:
    presets:
      - std-error-handling # closing, and printing to the terminal
    rules:
      # A Ginkgo container is one long function literal, and its matchers read best unqualified.
      - path: _test\.go
        linters: [funlen, gocognit]
      - linters: [revive, staticcheck]
        text: "dot.imports"
        source: github.com/onsi/

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/gangway-wsl/gangway]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
  build-tags: [dsh, layouts, load]
