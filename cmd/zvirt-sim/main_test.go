//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"terraform-provider-zvirt/simulator"
)

func TestItServesUntilASignalAndThenCleansUp(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		envFile, done := filepath.Join(t.TempDir(), "env"), make(chan error, 1)
		go func() { done <- run(simulator.Options{}, envFile) }()
		var env []byte
		for env == nil {
			select {
			case err := <-done:
				t.Fatalf("it ended early: %v", err)
			case <-time.After(5 * time.Millisecond):
				env, _ = os.ReadFile(envFile)
			}
		}
		caFile := string(regexp.MustCompile(`ZVIRT_CA_FILE=(.+)`).FindSubmatch(env)[1])
		if _, err := os.Stat(caFile); err != nil {
			t.Error(err)
		}
		if !regexp.MustCompile(`ZVIRT_SIM_LIMITED_USERNAME=dev@internal\nZVIRT_SIM_LIMITED_PASSWORD=\w+`).Match(env) {
			t.Errorf("the limited account is not in:\n%s", env)
		}
		if err := syscall.Kill(os.Getpid(), signal); err != nil {
			t.Fatal(err)
		}
		if err := <-done; err != nil {
			t.Errorf("%v: %v", signal, err)
		}
		if _, err := os.Stat(caFile); err == nil {
			t.Errorf("%v left %s behind", signal, caFile)
		}
	}
}
