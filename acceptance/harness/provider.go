package harness

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Address is the provider's source address.
const Address = "terraform.local/zvirt/zvirt"

// binDir holds the programs that the tests of a package have built.
var binDir string

// Main runs the tests of a package, and removes what they built.
func Main(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "zvirt-bin-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	m.Run()
}

var builds sync.Map

// Build returns the path of one of the module's programs, given its package, building it once.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	build, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) {
		path := filepath.Join(binDir, filepath.Base(pkg))
		if output, err := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s -w", "-o", path, pkg).CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", pkg, err, output)
		}
		return path, nil
	}))
	path, err := build.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Provider returns the path of the built provider.
func Provider(t testing.TB) string { return Build(t, "terraform-provider-zvirt") }

// ProviderVersion returns what the built provider says it is.
func ProviderVersion(t testing.TB) string {
	t.Helper()
	version, err := exec.CommandContext(t.Context(), Provider(t), "-version").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(version))
}

// CLI is the name of a command.
type CLI string

// The CLIs.
const (
	Terraform CLI = "terraform"
	Tofu      CLI = "tofu"
)

// Path finds the CLI. A missing one fails the test: skipping would hide it.
func (c CLI) Path(t testing.TB) string {
	t.Helper()
	variable := map[CLI]string{Terraform: "TERRAFORM", Tofu: "TOFU"}[c]
	path, err := exec.LookPath(cmp.Or(os.Getenv(variable), string(c)))
	if err != nil {
		t.Fatalf("%v; `make test` installs it, or set %s to its path", err, variable)
	}
	return path
}

func cliFor(t testing.TB) CLI {
	hash := fnv.New32a()
	hash.Write([]byte(t.Name()))
	return cmp.Or(CLI(os.Getenv("ZVIRT_TEST_CLI")), []CLI{Terraform, Tofu}[hash.Sum32()%2])
}
