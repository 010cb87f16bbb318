//go:build linux

package bench

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const (
	roundTrip   = 20 * time.Millisecond
	parallelism = 10 // the CLI's default
)

var fleetSizes = []int{200, 2000}

// open returns a workspace whose CLI and provider collect garbage as they do for users.
func open(b *testing.B, options simulator.Options) *harness.Workspace {
	w := harness.Open(b, harness.Terraform, options)
	w.Env = append(w.Env, "GOGC=", "GOMEMLIMIT=")
	return w
}

func vmBlock(name, diskID string) string {
	return fmt.Sprintf(`
resource "zvirt_disk" %[1]q {
  alias             = "%[1]s-data"
  storage_domain_id = local.data
  size              = local.GiB
}
resource "zvirt_vm" %[1]q {
  name        = %[1]q
  cluster_id  = local.cluster
  template_id = local.linux
  nic         = { nic1 = { vnic_profile_id = local.profile } }
  disk_attachment {
    disk_id = %s
  }
}
`, name, diskID)
}

func dataDiskOf(vm engine.VM) string {
	return vm.Attachments[slices.IndexFunc(vm.Attachments, func(a engine.Attachment) bool { return a.Disk.Alias != "boot" })].Disk.ID
}

// managedFleet seeds running VMs, and gives the workspace the manifest and the state that creating them would have.
func managedFleet(b *testing.B, size int) (*harness.Workspace, []engine.VM) {
	w := open(b, simulator.Options{EngineCosts: true})
	vms := w.Sim.SeedFleet(size)
	var manifest strings.Builder
	var resources []string
	stub := func(kind, name, attributes string) {
		const entry = `{"mode":"managed","type":%q,"name":%q,"provider":"provider[\"%s\"]",` +
			`"instances":[{"schema_version":2,"attributes":{%s},"private":%q}]}`
		private := base64.StdEncoding.EncodeToString([]byte(`{"format":1}`))
		resources = append(resources, fmt.Sprintf(entry, kind, name, harness.Address, attributes, private))
	}
	for _, vm := range vms {
		manifest.WriteString(vmBlock(vm.Name, "zvirt_disk."+vm.Name+".id"))
		stub("zvirt_disk", vm.Name, fmt.Sprintf(`"id":%q,"alias":"%s-data"`, dataDiskOf(vm), vm.Name))
		stub("zvirt_vm", vm.Name, fmt.Sprintf(`"id":%q,"name":%q,"disk_attachment":[{"disk_id":%q}]`, vm.ID, vm.Name, dataDiskOf(vm)))
	}
	w.Write(manifest.String())
	w.WriteFile("terraform.tfstate",
		`{"version":4,"terraform_version":"1.11.0","serial":1,"lineage":"bench","resources":[`+strings.Join(resources, ",")+`]}`)
	w.Must("apply", "-refresh-only", "-auto-approve")
	w.Sim.SetLatency(roundTrip)
	return w, vms
}

func timed(run func()) time.Duration {
	started := time.Now()
	run()
	return time.Since(started)
}

func median(durations []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(durations))[len(durations)/2]
}
