package acceptance

import (
	"crypto/sha256"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

var imageData = simulator.Match{Method: "PUT", Path: engine.ImagePath + "*"}

// imageOn is an image whose alias is also its address.
func imageOn(domain, alias string, lines ...string) string {
	return resource("zvirt_image", alias, append([]string{fmt.Sprintf("alias = %q\nstorage_domain_id = local.%s", alias, domain)}, lines...)...)
}

// imageBytes is a raw image of 64 KiB that differs with seed.
func imageBytes(seed string) string { return strings.Repeat(seed, 64<<10)[:64<<10] }

func imageSum(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// qemuImg runs qemu-img in the workspace.
func qemuImg(t *testing.T, w *harness.Workspace, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("qemu-img"); err != nil {
		t.Skip("qemu-img is not installed")
	}
	command := exec.CommandContext(t.Context(), "qemu-img", args...)
	command.Dir = w.Dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("qemu-img %s: %v\n%s", args, err, output)
	}
}

// imageLeftNothing checks that no disk and no open transfer remain, without waiting for the engine.
func imageLeftNothing(t *testing.T, w *harness.Workspace) {
	t.Helper()
	harness.Equal(t, "disks", w.Sim.Disks(), nil)
	harness.Equal(t, "state", w.State(), nil)
	for _, transfer := range w.Sim.Transfers() {
		harness.Equal(t, "transfer", transfer.Phase, "finished_failure")
	}
}
