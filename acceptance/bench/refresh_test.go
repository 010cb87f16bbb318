//go:build linux

package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	ovirtclientlog "github.com/ovirt/go-ovirt-client-log/v3"
	ovirtclient "github.com/ovirt/go-ovirt-client/v3"
	"golang.org/x/sync/errgroup"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/tfprotov6"
)

func BenchmarkRefresh(b *testing.B) {
	for _, size := range fleetSizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			w, vms := managedFleet(b, size)
			b.Run("plan", func(b *testing.B) { noChangePlan(b, w, size) })
			b.Run("protocol", func(b *testing.B) {
				ours, baseline := refreshThroughProvider(b, w), refreshThroughLibrary(b, w, vms)
				b.ReportMetric(ours.Seconds(), "s-provider")
				b.ReportMetric(baseline.Seconds(), "s-baseline")
				b.ReportMetric(float64(baseline)/float64(ours), "times-faster")
				b.ReportMetric(0, "ns/op")
			})
		})
	}
}

func noChangePlan(b *testing.B, w *harness.Workspace, size int) {
	const mostMiB, vmsForRequest = 150, 4
	w.Forget()
	logins, connections := w.Sim.Logins(), w.Sim.Connections()
	cpu, peak := usage(b, w, func() { w.PlansNothing() })
	b.ReportMetric(float64(len(w.Sim.Requests())), "requests")
	b.ReportMetric(float64(w.Sim.Logins()-logins), "logins")
	b.ReportMetric(float64(w.Sim.Connections()-connections), "connections")
	b.ReportMetric(cpu.Seconds(), "s-provider-CPU")
	b.ReportMetric(peak, "MiB-provider")
	if requests := len(w.Sim.Requests()); requests > size/vmsForRequest || peak > mostMiB {
		b.Errorf("the plan took %d requests and %.0f MiB", requests, peak)
	}

	var with, without []time.Duration
	for range 3 {
		with = append(with, timed(func() { w.PlansNothing() }))
		without = append(without, timed(func() { w.PlansNothing("-refresh=false") }))
	}
	b.ReportMetric(median(with).Seconds(), "s-plan")
	b.ReportMetric(median(without).Seconds(), "s-no-refresh")
	b.ReportMetric(float64(median(with))/float64(median(without)), "ratio")
	b.ReportMetric(0, "ns/op")
}

// refreshThroughProvider makes the two calls that core makes for each resource, sign-in included.
func refreshThroughProvider(b *testing.B, w *harness.Workspace) time.Duration {
	var state struct {
		Resources []struct {
			Type      string
			Instances [1]struct {
				Attributes json.RawMessage
				Private    []byte
			}
		}
	}
	raw, err := os.ReadFile(w.Path("terraform.tfstate"))
	check(b, errors.Join(err, json.Unmarshal(raw, &state)))
	for _, setting := range w.Sim.Env() {
		name, value, _ := strings.Cut(setting, "=")
		b.Setenv(name, value)
	}
	server := tfprotov6.NewServer(resources.Catalog(), "bench")
	defer server.Close()
	return timed(func() {
		_, err := server.ConfigureProvider(b.Context(), &proto.ConfigureProviderRequest{})
		check(b, err)
		inParallel(b, len(state.Resources), func(i int) error {
			kind, stored := state.Resources[i].Type, state.Resources[i].Instances[0]
			upgraded, _ := server.UpgradeResourceState(b.Context(),
				&proto.UpgradeResourceStateRequest{TypeName: kind, Version: 2, RawState: &proto.RawState{JSON: stored.Attributes}})
			read, _ := server.ReadResource(b.Context(),
				&proto.ReadResourceRequest{TypeName: kind, CurrentState: upgraded.UpgradedState, Private: stored.Private})
			if len(read.Diagnostics) > 0 || read.NewIdentity == nil {
				return fmt.Errorf("%s was not read: %v", kind, read.Diagnostics)
			}
			return nil
		})
	})
}

// refreshThroughLibrary reads the same: each VM with its NICs, attachments and own disk, and each data disk.
func refreshThroughLibrary(b *testing.B, w *harness.Workspace, vms []engine.VM) time.Duration {
	return timed(func() {
		library, err := ovirtclient.NewWithVerify(w.Sim.URL, w.Sim.Username, w.Sim.Password,
			ovirtclient.TLS().CACertsFromFile(w.Sim.CAFile), ovirtclientlog.NewNOOPLogger(), nil, nil)
		check(b, err)
		inParallel(b, len(vms), func(i int) error {
			id := ovirtclient.VMID(vms[i].ID)
			_, vmErr := library.GetVM(id)
			_, nicErr := library.ListNICs(id)
			attachments, err := library.ListDiskAttachments(id)
			for _, attachment := range attachments {
				_, diskErr := library.GetDisk(attachment.DiskID())
				err = errors.Join(err, diskErr)
			}
			return errors.Join(vmErr, nicErr, err)
		})
	})
}

func inParallel(b *testing.B, n int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(parallelism)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	check(b, group.Wait())
}
