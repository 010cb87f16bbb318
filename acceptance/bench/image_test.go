//go:build linux

package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

// BenchmarkImageUpload uploads 4 GiB through the built provider, and reports the peak of its resident memory.
func BenchmarkImageUpload(b *testing.B) {
	const size, target = 4 * harness.GiB, 100 * harness.MiB
	w := open(b, simulator.Options{OpTime: 5 * time.Millisecond})
	writeWithoutHoles(b, w.Path("big.raw"), size)
	w.Write(tf.Image("data", "big", `source_file = "big.raw"`))
	// The kernel keeps the high-water mark, so it is enough to look as each process signs out.
	var peak atomic.Int64
	provider := harness.Provider(b)
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/ovirt-engine/services/sso-logout"}, Before: func(simulator.Request) {
		peak.Store(max(peak.Load(), peakResident(provider)))
	}})
	b.SetBytes(size)
	for b.Loop() {
		w.Must("apply", "-auto-approve", "-replace=zvirt_image.big")
	}
	b.ReportMetric(float64(peak.Load())/float64(harness.MiB), "peak-MiB")
	if received := w.Disk("big").Content.Size; received != size || peak.Load() == 0 || peak.Load() > target {
		b.Errorf("%d bytes arrived, with a peak of %d bytes of memory", received, peak.Load())
	}
}

// writeWithoutHoles writes an image that takes little room, yet has no run of zeros long enough to be left out of an upload.
func writeWithoutHoles(b *testing.B, path string, size int64) {
	const stride = 64 << 10
	file, err := os.Create(path)
	for end := int64(stride); err == nil && end <= size; end += stride {
		_, err = file.WriteAt([]byte{1}, end-1)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		b.Fatal(err)
	}
}

// peakResident returns the most memory that a running process of a program has held.
func peakResident(program string) (peak int64) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if exe, _ := os.Readlink(process + "/exe"); exe != program {
			continue
		}
		status, _ := os.ReadFile(process + "/status")
		_, mark, _ := strings.Cut(string(status), "VmHWM:")
		var kib int64
		_, _ = fmt.Sscan(mark, &kib) // 0 for a process that has just ended
		peak = max(peak, kib<<10)
	}
	return peak
}
