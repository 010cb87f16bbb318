package migration

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

// oldEdge is the 1.x state of the router that buildSDN makes.
func oldEdge(s *byhand.Topology) foreignInstance {
	return foreign("zvirt_router.edge", `{"id": %q, "name": "edge", "status": "ACTIVE", "gateway": [{"network_id": %q,
		"external_fixed_ips": [{"ip_address": "198.51.100.2", "subnet_id": %q}],
		"gateway_chassis": [{"chassis_name": "host-02.example.com", "priority": 3}]}],
		"interface": [{"subnet_id": %q}], "nat_rule": [{"type": "dnat", "external_ip": "198.51.100.3", "logical_ip": "172.16.0.9"},
		{"type": "snat", "external_ip": "198.51.100.4", "logical_ip": "172.16.0.0/24"}]}`,
		s.Edge, s.OuterNetwork, s.OuterSubnet, s.Subnets[0])
}

// oldDeployment puts testdata/migration into the workspace, with its live objects and its 1.x state.
func oldDeployment(t *testing.T, w *harness.Workspace) {
	s := byhand.NewTopology(t, w)
	variables, err := json.Marshal(map[string]*byhand.Topology{"site": s})
	if err := errors.Join(err, os.CopyFS(w.Dir, os.DirFS("../testdata/migration"))); err != nil {
		t.Fatal(err)
	}
	w.WriteFile("terraform.tfvars.json", string(variables))
	w.WriteFile("routers.tf", strings.ReplaceAll(w.ReadFile("routers.tf"), "\n", "\r\n"))

	double := byhand.RunningVM(w, "double")
	guarded, offline := byhand.VM(w, "guarded", engine.IDs.Linux, ""), byhand.VM(w, "offline", engine.IDs.Linux, "")
	single := byhand.VM(w, "single", engine.IDs.Linux, "")
	w.ByHand("PUT", "/vms/"+single+"/diskattachments/"+w.VM(single).Attachments[0].Disk.ID,
		"<disk_attachment><interface>virtio</interface></disk_attachment>")
	byhand.Start(w, single)
	byhand.NIC(w, double, "backup", "e1000", engine.IDs.VNICProfile)
	s.Guard(guarded, "172.16.0.9") // it stays down, since a start through the API alone unfixes the address
	w.ByHand("DELETE", "/vms/"+offline+"/nics/"+w.VM(offline).NICs[0].ID, "")
	plainRouter := func(address, name, subnetID string) foreignInstance {
		id, _ := s.Router(fmt.Sprintf(`"name": %q`, name), subnetID)
		return foreign(address, `{"id": %q, "name": %q, "gateway": [], "interface": [{"subnet_id": %q}], "nat_rule": []}`,
			id, name, subnetID)
	}
	writeForeignState(w, vendorAddress,
		oldEdge(s), plainRouter("zvirt_router.numbered[0]", "numbered-0", s.Subnets[1]),
		plainRouter("module.lab.zvirt_router.this", "lab", s.Subnets[2]),
		foreign("data.zvirt_vnic_profile.office", `{"id": %q, "name": "ovirtmgmt", "qos": [], "network_id": [7]}`, engine.IDs.VNICProfile),
		oldVM("zvirt_vm.single", single, "single",
			oldOneNIC+fmt.Sprintf(`, "disk_attachment": [{"alias": "boot", "interface": "virtio", "size": %d, "active": true}]`,
				10*harness.GiB)),
		oldVM("zvirt_vm.double", double, "double",
			fmt.Sprintf(`"nic": [{"name": "backup", "interface": "e1000", "vnic_profile_id": %q, "sdn_port": []},
			{"name": "nic1", "interface": "virtio", "vnic_profile_id": %[1]q, "sdn_port": []}]`, engine.IDs.VNICProfile)),
		oldVM("zvirt_vm.guarded", guarded, "guarded",
			fmt.Sprintf(
				`"nic": [{"name": "nic1", "interface": "virtio", "vnic_profile_id": %q, "sdn_port": [{"security_groups_enabled": true,
			"security_group_ids": [%q], "mac_learning": true, "fixed_ip": [{"subnet_id": %q, "ip_address": "172.16.0.9"}]}]}]`,
				s.Profile, s.Group, s.Subnets[0])),
		oldVM("zvirt_vm.offline", offline, "offline", `"nic": []`),
		oldVM("module.app.zvirt_vm.this", byhand.RunningVM(w, "app"), "app", oldOneNIC))
}

func runMigrate(t *testing.T, w *harness.Workspace) string {
	t.Helper()
	program := harness.Build(t, "terraform-provider-zvirt/cmd/zvirt-migrate")
	output, err := exec.CommandContext(t.Context(), program, "-write", w.Dir).CombinedOutput()
	if err != nil {
		t.Fatalf("zvirt-migrate: %v\n%s", err, output)
	}
	return string(output)
}

func TestMigratedManifestsPlanOnlyImports(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		oldDeployment(t, w)
		untouched := w.Watch()

		harness.Equal(t, "files rewritten", strings.Count(runMigrate(t, w), "rewrote "), 4)
		harness.Equal(t, "files rewritten by a second run", strings.Count(runMigrate(t, w), "rewrote "), 0)
		routers := w.ReadFile("routers.tf")
		if strings.Count(routers, "\n") != strings.Count(routers, "\r\n") || !strings.Contains(routers, "# Офисная подсеть\r\n") {
			t.Errorf("line ends or comments were lost:\n%q", routers)
		}
		installForInit(t, w, harness.Address)
		w.Must("get")
		w.Must("state", "replace-provider", "-auto-approve", vendorAddress, harness.Address)
		w.Must("init")
		w.Must("apply", "-auto-approve").Says("5 to import, 0 to add, 0 to change, 0 to destroy",
			`gateway = "198.51.100.2"`, `"address" = "172.16.0.9" "count" = 2 "first" = "virtio" "learning" = true`)

		scaffolding := regexp.MustCompile(`(?ms)^(import|output "import_zvirt_\w+") \{.*?^\}`)
		for _, name := range []string{"routers.tf", "modules/net/main.tf"} {
			w.WriteFile(name, scaffolding.ReplaceAllString(w.ReadFile(name), ""))
		}
		w.PlansNothing()
		untouched()
	})
}

func TestRouterMigratedByHandImportsBeforeItPlans(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		s := byhand.NewTopology(t, w)
		writeForeignState(w, harness.Address, oldEdge(s), oldVM("zvirt_vm.web", byhand.RunningVM(w, "web"), "web", oldOneNIC))
		router := tf.LinuxVM("web", tf.OneNIC) + tf.Resource("zvirt_router", "edge", `name = "edge"`,
			tf.Gateway(s.OuterNetwork, s.OuterSubnet, "198.51.100.2", `{ chassis_name = "host-02.example.com", priority = 3 }`))
		untouched := w.Watch()
		w.Write(router)
		snat := s.Edge + "/snat/198.51.100.4/172.16.0.0/24"
		w.PlansNothing().Says(s.Edge+"/"+s.Subnets[0], s.Edge+"/dnat/198.51.100.3/172.16.0.9", snat)

		w.Write(router + tf.Resource("zvirt_router_interface", "office",
			`router_id = zvirt_router.edge.id`, fmt.Sprintf("subnet_id = %q", s.Subnets[0])) +
			tf.NATRule("in", "dnat", "198.51.100.3", "172.16.0.9", `name = "web-in"`) +
			tf.NATRule("out", "snat", "198.51.100.4", "172.16.0.0/24"))
		w.Must("import", "zvirt_router_interface.office", s.Edge+"/"+s.EdgePort)
		w.Must("import", "zvirt_router_nat.in", s.Edge+"/"+s.EdgeDNAT)
		w.Must("import", "zvirt_router_nat.out", snat)
		w.PlansNothing().Omits("now resources")
		untouched()
	})
}
