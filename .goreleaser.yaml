# `make dist` runs this through scripts/dist. The names follow the provider registries' conventions.
version: 2
project_name: terraform-provider-zvirt

builds:
  - &program
    id: provider
    binary: "{{ .ProjectName }}_v{{ .Version }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
  - {<<: *program, id: migrate, binary: zvirt-migrate, main: ./cmd/zvirt-migrate}
  - {<<: *program, id: sim, binary: zvirt-sim, main: ./cmd/zvirt-sim}

archives:
  - id: provider
    ids: [provider]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [zip]
    files: [LICENSE]
  - id: tools
    ids: [migrate, sim]
    name_template: "zvirt-tools_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [zip]
    files: [LICENSE, mocks/*]

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  extra_files:
    - glob: terraform-registry-manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

# A snapshot needs no tag and no remote, and publishes nothing.
snapshot:
  version_template: "{{ .Env.VERSION }}"
