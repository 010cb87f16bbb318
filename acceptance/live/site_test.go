package live

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// ofTheSite are the data sources, the lists and the action that TestSite covers.
var ofTheSite = []string{
	"zvirt_datacenter", "zvirt_cluster", "zvirt_host", "zvirt_host_network", "zvirt_host_bond", "zvirt_storage_domain",
	"zvirt_host_maintenance",
}

const siteLookups = `
data "zvirt_host_bond" "it" {
	host_id = local.first.host_id
	name    = values(zvirt_host_bond.trunk)[0].name
}
data "zvirt_host_network" "it" {
	host_id    = local.first.host_id
	network_id = local.first.network_id
}
locals { first = values(zvirt_host_network.servers)[0] }
`

func TestSite(t *testing.T) {
	target.require(t, target.account, "Site", needs{variables: []variable{spareHosts, spareNFS}, administrator: true})
	s := target.begin(t, target.account, "Site", 1)
	s.takeSpares()
	example, err := os.ReadFile("../../examples/site/main.tf")
	s.must(err)
	_, manifest, _ := strings.Cut(string(example), "provider \"zvirt\" {}\n")
	manifest += siteLookups
	s.WriteFile("terraform.tfvars", fmt.Sprintf("name = %q\nhosts = { %q = %q, %q = %q }\nnfs_server = %q\nnfs_directory = %q\n",
		s.prefix+"site", s.prefix+"site-1", s.locals["spare_host1"], s.prefix+"site-2", s.locals["spare_host2"],
		s.locals["spare_nfs"], s.locals["spare_path"]))

	var vm string
	s.check("from nothing to a running VM", func() {
		s.Apply(manifest)
		vm = "/vms/" + s.ID("zvirt_vm.web")
		s.holds(s.look(vm), cases.Facts{"status": "up"})
		harness.Equal(s.witness, "the bond's mode", s.Attr("data.zvirt_host_bond.it", "mode"), "802.3ad")
		harness.Equal(s.witness, "the network's interface", s.Attr("data.zvirt_host_network.it", "interface"), "bond0")
	})
	s.check("a new CPU type waits for the VM's restart, and is no drift", func() {
		started := s.look(vm)["start_time"]
		const cluster = `resource "zvirt_cluster" "main" {`
		manifest = strings.Replace(manifest, cluster, cluster+"\ncpu_type = \"Intel Nehalem Family\"", 1)
		s.Apply(manifest).Says("VMs will wait for a restart", s.prefix+"site-web")
		s.holds(s.look(vm), cases.Facts{"status": "up", "start_time": started, "next_run_configuration_exists": "true"})
	})
	s.check("a domain with a disk is not destroyed", func() {
		s.PlanFails(manifest, `-replace=zvirt_storage_domain.all["second"]`).Says("is not empty", s.prefix+"site-web")
	})
	if target.allows(target.account, "Site: lists and the action", needs{terraform: true}) {
		s.check("lists", func() { s.listsSite(manifest) })
		s.check("the maintenance action", func() { s.maintainsIdleHost(manifest, s.look(vm)["host/@id"]) })
	}
	s.check("destroyed in one", func() {
		s.Write(manifest)
		s.Must("destroy", "-auto-approve")
		for _, collection := range []string{"/datacenters", "/clusters", "/hosts", "/storagedomains"} {
			if all := fmt.Sprint(s.look(collection)); strings.Contains(all, s.prefix) {
				s.Errorf("%s still has something of %s", collection, s.prefix)
			}
		}
	})
}

func (s *scenario) listsSite(manifest string) {
	var query string
	for _, kind := range ofTheSite[:len(ofTheSite)-1] {
		query += fmt.Sprintf("list %q \"all\" { provider = zvirt }\n", kind)
	}
	s.Write(manifest)
	s.WriteFile("site.tfquery.hcl", query)
	defer os.Remove(s.Path("site.tfquery.hcl"))
	host := fmt.Sprintf("zvirt_host.all[%q]", s.prefix+"site-1")
	s.Must("query").Says(s.ID("zvirt_datacenter.main"), s.ID("zvirt_cluster.main"), s.ID(host), s.ID(`zvirt_storage_domain.all["first"]`),
		"host_id="+s.ID(host)+",name=bond0", "host_id="+s.ID(host)+",network_id="+s.ID("zvirt_network.servers"))
}

func (s *scenario) maintainsIdleHost(manifest, busyID string) {
	idle := s.ID(fmt.Sprintf("zvirt_host.all[%q]", s.prefix+"site-1"))
	if idle == busyID {
		idle = s.ID(fmt.Sprintf("zvirt_host.all[%q]", s.prefix+"site-2"))
	}
	for _, state := range []string{"maintenance", "up"} {
		s.Write(manifest + fmt.Sprintf("action \"zvirt_host_maintenance\" \"it\" {\nconfig {\nhost_id = %q\nstate = %q\n}\n}\n",
			idle, state))
		s.Must("apply", "-auto-approve", "-invoke=action.zvirt_host_maintenance.it")
		s.holds(s.look("/hosts/"+idle), cases.Facts{"status": state})
	}
}
