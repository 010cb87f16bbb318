package install

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

const (
	// installVersion is in no source file, so only a stamp can put it into a program.
	installVersion  = "2.0.731"
	installPlatform = runtime.GOOS + "_" + runtime.GOARCH
	installRelease  = "terraform-provider-zvirt_" + installVersion
)

// installRun runs a program in dir, with more in its environment, and returns its standard output.
func installRun(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &complaints
	// Under a git hook or make, these would point back at the checkout.
	command.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") || strings.HasPrefix(variable, "MAKEFLAGS=")
	}), env...)
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, strings.Join(args, " "), err, output, &complaints)
	}
	return strings.TrimSpace(string(output))
}

// installClone is a clone of the checkout as it stands, with no tag and no remote.
func installClone(t *testing.T) string {
	origin, clone := t.TempDir(), t.TempDir()
	git := func(dir string, args ...string) {
		installRun(t, dir, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, "git", args...)
	}
	git(origin, "init", "--bare")
	git("../..", "--git-dir", origin, "--work-tree", ".", "add", "--all")
	git("../..", "--git-dir", origin, "--work-tree", ".", "-c", "user.name=test",
		"-c", "user.email=test@example.com", "commit", "--message", "Checkout")
	git(clone, "clone", origin, ".")
	git(clone, "remote", "remove", "origin")
	return clone
}

// installedJob runs the demo on both CLIs, with no settings but what is under home.
func installedJob(t *testing.T, home string) {
	for _, cli := range []harness.CLI{harness.Terraform, harness.Tofu} {
		t.Run(string(cli), func(t *testing.T) {
			w := harness.Open(t, cli, simulator.Options{OpTime: 5 * time.Millisecond})
			w.Env = append(w.Env, "HOME="+home, "TF_CLI_CONFIG_FILE=", "XDG_CONFIG_HOME=", "XDG_DATA_HOME=")
			w.WriteFile("base.tf", "")
			demo := harness.ReadFile(t, "../../examples/demo/main.tf")
			w.Write(demo)
			w.Must("init").Says("Installed " + harness.Address + " v" + installVersion)
			w.Apply(demo).Omits("development overrides")
			vm := w.VM("web-3")
			harness.Equal(t, "VM", []any{vm.Status, vm.Memory, len(vm.Attachments)}, []any{"up", 2 * harness.GiB, 3})
			agent := w.Sim.Matching(simulator.Match{Method: "POST", Path: "/vms"})[0].Header.Get("User-Agent")
			harness.Equal(t, "User-Agent", strings.Fields(agent)[0], "terraform-provider-zvirt/"+installVersion)
			w.Destroy()
		})
	}
}

func TestInstallFromAClone(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	home := t.TempDir()
	// Go keeps its caches and settings, or it would fetch and compile everything again.
	env := []string{"HOME=" + home, "XDG_CONFIG_HOME="}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"} {
		env = append(env, name+"="+installRun(t, ".", nil, "go", "env", name))
	}
	installRun(t, installClone(t), env, "make", "install", "VERSION="+installVersion)
	installedJob(t, home)
}

func TestInstallFromARelease(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	clone, home, tools := installClone(t), t.TempDir(), t.TempDir()
	installRun(t, clone, []string{"GORELEASER=" + installRun(t, ".", nil, "../../scripts/tool", "goreleaser")},
		"make", "dist", "VERSION="+installVersion, "PLATFORMS="+installPlatform)
	dist := filepath.Join(clone, "dist")
	providerZip, toolsZip := installRelease+"_"+installPlatform+".zip", "zvirt-tools_"+installVersion+"_"+installPlatform+".zip"

	var sums string
	for _, name := range []string{providerZip, installRelease + "_manifest.json", toolsZip} {
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(harness.ReadFile(t, filepath.Join(dist, name)))), name)
	}
	harness.Equal(t, "checksums",
		slices.Sorted(strings.Lines(harness.ReadFile(t, filepath.Join(dist, installRelease+"_SHA256SUMS")))),
		slices.Sorted(strings.Lines(sums)))

	installUnzip(t, filepath.Join(dist, providerZip), filepath.Join(tools, "provider"))
	installUnzip(t, filepath.Join(dist, toolsZip), filepath.Join(tools, "tools"))
	for _, program := range []string{"provider/terraform-provider-zvirt_v" + installVersion, "tools/zvirt-migrate", "tools/zvirt-sim"} {
		if version := installRun(t, tools, nil, filepath.Join(tools, program), "-version"); !strings.HasSuffix(version, installVersion) {
			t.Errorf("%s is version %s", program, version)
		}
		harness.Equal(t, "licence", harness.ReadFile(t, filepath.Join(tools, filepath.Dir(program), "LICENSE")),
			harness.ReadFile(t, "../../LICENSE"))
	}

	for _, name := range []string{"mocks/zvirt.tfmock.hcl", "mocks/zvirt.tofutest.hcl"} {
		harness.Equal(t, name, harness.ReadFile(t, filepath.Join(tools, "tools", name)), harness.ReadFile(t, "../../"+name))
	}

	// The mirror holds that same zip, which init unpacks.
	mirrored := harness.ReadFile(t, filepath.Join(dist, "mirror", harness.Address, providerZip))
	if mirrored != harness.ReadFile(t, filepath.Join(dist, providerZip)) {
		t.Error("the mirror holds another zip")
	}
	if err := os.CopyFS(filepath.Join(home, ".terraform.d", "plugins"), os.DirFS(filepath.Join(dist, "mirror"))); err != nil {
		t.Fatal(err)
	}
	installedJob(t, home)
}

func installUnzip(t *testing.T, path, dir string) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
}
