//go:build linux

package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

const engineStep = 2 * time.Second

func manifestFor(size int) string {
	var manifest strings.Builder
	for i := range size {
		name := fmt.Sprintf("vm-%03d", i)
		manifest.WriteString(vmBlock(name, "zvirt_disk."+name+".id"))
	}
	return manifest.String()
}

// stepsPerVM counts the engine's steps for one VM and its disk, which follow one another, by letting them pass one at a time.
func stepsPerVM(b *testing.B) (steps int) {
	w := open(b, simulator.Options{})
	w.Write(manifestFor(1))
	w.Sim.Freeze()
	apply := w.Command("apply", "-auto-approve")
	check(b, apply.Start())
	ended := make(chan error)
	go func() { ended <- apply.Wait() }()
	for {
		select {
		case err := <-ended:
			check(b, err)
			return steps
		case <-time.After(100 * time.Millisecond):
			if w.Sim.Step() {
				steps++
			}
		}
	}
}

// BenchmarkCreate compares the apply of a saved plan with the time that the engine's
// steps alone take when each of the CLI's slots is always waiting for one.
func BenchmarkCreate(b *testing.B) {
	const size = 200
	steps := stepsPerVM(b)
	for _, slots := range []int{parallelism, 50} {
		b.Run(fmt.Sprint("parallelism-", slots), func(b *testing.B) {
			w := open(b, simulator.Options{OpTime: engineStep, Latency: roundTrip, EngineCosts: true})
			w.Plan(manifestFor(size), "-out=saved.plan")
			took := timed(func() { w.Must("apply", fmt.Sprint("-parallelism=", slots), "saved.plan") })
			w.PlansNothing()
			criticalPath := time.Duration(size/slots*steps) * engineStep
			b.ReportMetric(took.Seconds(), "s-apply")
			b.ReportMetric(criticalPath.Seconds(), "s-engine")
			b.ReportMetric(float64(took)/float64(criticalPath), "ratio")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkDestroy times the apply of a saved plan that destroys running VMs and their disks.
func BenchmarkDestroy(b *testing.B) {
	const size = 100
	w, _ := managedFleet(b, size)
	w.Must("plan", "-destroy", "-out=saved.plan")
	w.Sim.SetOpTime(time.Second)
	w.Forget()
	b.ReportMetric(timed(func() { w.Must("apply", "saved.plan") }).Seconds(), "s-apply")
	b.ReportMetric(float64(len(w.Sim.Requests()))/size, "requests/VM")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkPolling counts every request while 50 VMs wait for an engine that stands still.
func BenchmarkPolling(b *testing.B) {
	const size, window = 50, 15 * time.Second
	w := open(b, simulator.Options{Latency: roundTrip})
	w.Write(strings.ReplaceAll(manifestFor(size), "disk_id = zvirt_disk.", "alias = \"boot\" # not "))
	w.Sim.Freeze()
	apply := w.Command("apply", "-auto-approve", "-parallelism=100")
	check(b, apply.Start())
	for len(w.Sim.Matching(simulator.Match{Func: func(r simulator.Request) bool { return r.Query.Has("follow") }})) < size ||
		len(w.Sim.Matching(simulator.Match{Func: harness.IsWrite})) < 2*size {
		time.Sleep(10 * time.Millisecond)
	}
	w.Sim.ClearRequests()
	time.Sleep(window)
	requests := w.Sim.Requests()
	w.Sim.Thaw()
	check(b, apply.Wait())

	busiest := 0
	for first := range requests {
		last := first
		for last < len(requests) && requests[last].Time.Sub(requests[first].Time) < time.Second {
			last++
		}
		busiest = max(busiest, last-first)
	}
	b.ReportMetric(float64(len(requests))/window.Seconds(), "requests/s")
	b.ReportMetric(float64(busiest), "in-the-busiest-second")
	b.ReportMetric(0, "ns/op")
}
