package harness

import (
	"crypto/sha256"
	"fmt"
	"os/exec"
	"strings"
)

// ImageBytes is a raw image of 64 KiB that differs with seed.
func ImageBytes(seed string) string { return strings.Repeat(seed, 64<<10)[:64<<10] }

// ImageSum is the SHA-256 of an image.
func ImageSum(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// QemuImg runs qemu-img in the workspace.
func (w *Workspace) QemuImg(args ...string) {
	w.t.Helper()
	if _, err := exec.LookPath("qemu-img"); err != nil {
		w.t.Skip("qemu-img is not installed")
	}
	command := exec.CommandContext(w.t.Context(), "qemu-img", args...)
	command.Dir = w.Dir
	if output, err := command.CombinedOutput(); err != nil {
		w.t.Fatalf("qemu-img %s: %v\n%s", args, err, output)
	}
}
