//go:build unix

package storage

import (
	"os"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestImageUploadInterruptedLeavesNothing(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.WriteFile("a.raw", harness.ImageBytes("one"))
		w.Write(tf.Image("data", "base", `source_file = "a.raw"`))
		var output strings.Builder
		command := w.Command("apply", "-auto-approve")
		command.Stdout, command.Stderr = &output, &output
		started := make(chan *os.Process, 1)
		w.Sim.Inject(simulator.Fault{
			Match: imageData, Times: 1, Hang: true, Before: func(simulator.Request) { _ = (<-started).Signal(os.Interrupt) },
		})
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		started <- command.Process
		if err := command.Wait(); err == nil || len(w.Sim.Transfers()) != 1 {
			t.Fatalf("the apply ended with %v after %d transfers:\n%s", err, len(w.Sim.Transfers()), &output)
		}
		imageLeftNothing(t, w)
	})
}
