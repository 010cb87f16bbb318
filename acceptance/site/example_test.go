package site

import (
	"os"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

func TestExampleGoesFromAnEmptyEngineToARunningVMAndBack(t *testing.T) {
	t.Parallel()
	for _, cli := range []harness.CLI{harness.Terraform, harness.Tofu} {
		t.Run(string(cli), func(t *testing.T) {
			t.Parallel()
			w := harness.Open(t, cli, simulator.Options{Empty: true})
			example, err := os.ReadFile("../../examples/site/main.tf")
			if err != nil {
				t.Fatal(err)
			}
			_, manifest, _ := strings.Cut(string(example), "provider \"zvirt\" {}\n")
			harness.Equal(t, "data centers at the start", w.Shown("/datacenters", "data_center/name"), []string{""})

			w.Apply(manifest)
			harness.Equal(t, "the VM", w.Shown("/vms/"+w.ID("zvirt_vm.web"), "status"), []string{"up"})
			for _, host := range []string{`zvirt_host.all["host-1"]`, `zvirt_host.all["host-2"]`} {
				shows(t, w, "/hosts/"+w.ID(host), "status=up", "unsaved=false")
			}
			harness.Equal(t, "domains on the server", len(w.Sim.Volumes()), 2)

			// Taking the blocks out is ordered otherwise than a destroy is.
			if cli == harness.Terraform {
				w.Apply("")
			}
			w.Destroy()
			harness.Equal(t, "domains on the server", len(w.Sim.Volumes()), 0)
		})
	}
}
