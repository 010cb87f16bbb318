package storage

import (
	"strconv"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestImageSendsItsDataAndNotItsHoles(t *testing.T) {
	first, second := harness.ImageBytes("first"), harness.ImageBytes("second")
	for name, c := range map[string]struct {
		filler     string
		fillerSent bool
	}{"sparse": {"\x00", false}, "dense": {"x", true}} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			gap := strings.Repeat(c.filler, 10<<20)
			image, want := first+gap+second+gap+c.filler, len(first+second)
			if c.fillerSent {
				want = len(image)
			}
			w.WriteFile("a.raw", image)
			w.Apply(tf.Image("block", "base", `source_file = "a.raw"`))

			sum := harness.ImageSum(image)
			harness.Equal(t, "bytes sent", bytesSent(t, w), want)
			harness.Equal(t, "checksums", []string{w.Disk("base").Content.SHA256, w.Attr("zvirt_image.base", "sha256")}, []string{sum, sum})
		})
	}
}

func TestImageUploadGoesOnFromThePieceThatBroke(t *testing.T) {
	w := harness.New(t)
	piece := harness.ImageBytes("one")
	image := strings.Repeat(piece+strings.Repeat("\x00", 1<<20), 3)
	w.WriteFile("a.raw", image)
	w.Sim.Inject(simulator.Fault{Match: imageData, Skip: 1, Times: 1, LoseReply: true})
	w.Apply(tf.Image("data", "base", `source_file = "a.raw"`))

	harness.Equal(t, "bytes sent", bytesSent(t, w), 4*len(piece))
	harness.Equal(t, "content", w.Disk("base").Content.SHA256, harness.ImageSum(image))
}

func bytesSent(t *testing.T, w *harness.Workspace) (total int) {
	t.Helper()
	for _, request := range w.Sim.Matching(imageData) {
		size, err := strconv.Atoi(request.Header.Get("Content-Length"))
		if err != nil {
			t.Fatal(err)
		}
		total += size
	}
	return total
}
