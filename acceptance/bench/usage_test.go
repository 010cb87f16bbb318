//go:build linux

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
)

const providerName = "terraform-provider-zvirt"

// TestMain also serves as a wrapper around the provider: the CLI starts that, so only a parent can learn what it used.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != providerName {
		harness.Main(m)
		return
	}
	provider := exec.Command(os.Getenv("BENCH_PROVIDER")) //nolint:noctx // it ends when the CLI says so
	provider.Stdout, provider.Stderr = os.Stdout, os.Stderr
	if err := provider.Run(); err != nil {
		panic(err)
	}
	used := provider.ProcessState
	line := fmt.Sprintln(int64(used.UserTime()+used.SystemTime()), used.SysUsage().(*syscall.Rusage).Maxrss)
	if err := os.WriteFile(filepath.Join(os.Getenv("BENCH_USAGE"), fmt.Sprint(os.Getpid())), []byte(line), 0o600); err != nil {
		panic(err)
	}
}

// usage returns the CPU time of all provider processes of a run of the CLI, and the peak memory of the largest in MiB.
func usage(b *testing.B, w *harness.Workspace, run func()) (cpu time.Duration, peak float64) {
	wrappers, records, sound := b.TempDir(), b.TempDir(), w.Env
	self, err := os.Executable()
	check(b, err)
	check(b, os.Symlink(self, filepath.Join(wrappers, providerName)))
	w.WriteFile("wrapped.tfrc", fmt.Sprintf("provider_installation {\n  dev_overrides { %q = %q }\n}\n", harness.Address, wrappers))
	w.Env = append(sound[:len(sound):len(sound)], "TF_CLI_CONFIG_FILE="+w.Path("wrapped.tfrc"),
		"BENCH_PROVIDER="+harness.Provider(b), "BENCH_USAGE="+records)
	run()
	w.Env = sound

	files, err := filepath.Glob(filepath.Join(records, "*"))
	check(b, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		check(b, err)
		var nanoseconds, kibibytes int64
		_, err = fmt.Fscan(strings.NewReader(string(text)), &nanoseconds, &kibibytes)
		check(b, err)
		cpu, peak = cpu+time.Duration(nanoseconds), max(peak, float64(kibibytes)/1024)
	}
	return cpu, peak
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
