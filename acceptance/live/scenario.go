package live

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client"
)

// scenario is a test's view of the site.
type scenario struct {
	*witness
	*harness.Workspace
	site    *site
	title   string
	prefix  string
	usesSDN bool
}

const lookups = `
data "zvirt_cluster" "this" { name = var.cluster }
data "zvirt_template" "this" {
  name       = var.template
  cluster_id = data.zvirt_cluster.this.id
}
data "zvirt_storage_domain" "this" { name = var.domain }
data "zvirt_vnic_profile" "this" {
  name       = var.profile
  cluster_id = data.zvirt_cluster.this.id
}
variable "cluster" {}
variable "template" {}
variable "domain" {}
variable "profile" {}
variable "prefix" {}
locals { GiB = 1024 * 1024 * 1024 }
`

var describeOnce sync.Once

// begin starts a scenario. Whatever it names with var.prefix is deleted when it ends, however it ends.
func (at *site) begin(t *testing.T, title string) *scenario {
	t.Parallel()
	if at.interrupted.Err() != nil {
		t.Skip("interrupted")
	}
	s := &scenario{witness: &witness{TB: t, interrupted: at.interrupted}, site: at, title: title, prefix: at.prefix + strings.ToLower(title) + "-"}
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !strings.HasPrefix(variable, "ZVIRT_") })
	s.Workspace = harness.Attach(s.witness, at.cli, append(env, "TF_VAR_prefix="+s.prefix,
		"TF_VAR_cluster="+at.cluster, "TF_VAR_template="+at.template, "TF_VAR_domain="+at.domain, "TF_VAR_profile="+at.profile))
	s.WriteFile("lookups.tf", lookups)
	describeOnce.Do(func() {
		release, _, _ := strings.Cut(s.Must("version").Text, "\n")
		at.report.add("versions:", release+", provider "+harness.ProviderVersion(t))
	})
	t.Cleanup(func() {
		if err := at.sweep(s.prefix, s.usesSDN); err != nil {
			t.Error(redact(err.Error()))
			at.report.add("LEFT", "delete by hand what starts with "+s.prefix, err.Error())
		}
	})
	return s
}

// check runs one line of the report. A fatal failure ends the scenario.
func (s *scenario) check(what string, run func()) {
	started, finished := time.Now(), false
	s.failures = nil
	defer func() {
		what = fmt.Sprintf("%s: %s (%s)", s.title, what, time.Since(started).Round(time.Second))
		switch {
		case !finished && s.site.interrupted.Err() != nil:
			s.site.report.add("stopped", what)
		case !finished:
			s.site.report.add("FAIL", what+"; its later checks did not run", s.failures...)
		case len(s.failures) > 0:
			s.site.report.add("FAIL", what, s.failures...)
		default:
			s.site.report.add("ok", what)
		}
	}()
	run()
	finished = true
}

func (s *scenario) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// vm reads from the engine the VM at an address of the state.
func (s *scenario) vm(address string) *client.VM { return s.vmByID(s.ID(address)) }

func (s *scenario) vmByID(id string) *client.VM {
	s.Helper()
	vm, err := s.site.VM(s.Context(), id, client.VMParts{Hardware: true, Devices: true})
	s.must(err)
	return vm
}

func (s *scenario) disk(id string) *client.Disk {
	s.Helper()
	disk, err := s.site.Disk(s.Context(), id)
	s.must(err)
	return disk
}

// destroy destroys everything, and checks that the engine has lost these VMs and disks.
func (s *scenario) destroy(vmIDs, diskIDs []string) {
	s.Helper()
	s.Must("destroy", "-auto-approve")
	for _, id := range vmIDs {
		_, err := s.site.VM(s.Context(), id, client.VMParts{})
		s.gone("VM "+id, err)
	}
	for _, id := range diskIDs {
		_, err := s.site.Disk(s.Context(), id)
		s.gone("disk "+id, err)
	}
}

func (s *scenario) gone(what string, reading error) {
	s.Helper()
	if !errors.Is(reading, client.ErrNotFound) {
		s.Errorf("%s is not gone: reading it gave %v", what, reading)
	}
}
