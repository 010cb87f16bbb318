package harness

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Address is the provider's source address.
const Address = "terraform.local/zvirt/zvirt"

// Prebuilt is the environment variable that names a directory with the module's programs, so that the packages of one
// run can share them. Without it each package builds what it needs.
const Prebuilt = "TEST_PROGRAMS"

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

// Build returns the path of one of the module's programs, given its package, building it at most once.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	once, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) { return build(pkg) }))
	path, err := once.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func build(pkg string) (string, error) {
	if err := dependOnSources(); err != nil {
		return "", err
	}
	if dir := os.Getenv(Prebuilt); dir != "" {
		return exec.LookPath(filepath.Join(dir, filepath.Base(pkg)))
	}
	path := filepath.Join(binDir, filepath.Base(pkg))
	command := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s -w", "-o", path, pkg)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return path, nil
}

// dependOnSources opens each directory of the module. The tests do not import the programs that they run, so go test
// would otherwise reuse their result after a program has changed.
func dependOnSources() error {
	goMod, err := exec.CommandContext(context.Background(), "go", "env", "GOMOD").Output()
	if err != nil {
		return fmt.Errorf("finding the module: %w", err)
	}
	root := filepath.Dir(string(goMod))
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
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
