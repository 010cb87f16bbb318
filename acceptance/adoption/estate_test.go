package adoption

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// estateWorkspace has a simulator without delays, since an estate takes hundreds of calls.
func estateWorkspace(t *testing.T, cli harness.CLI) *harness.Workspace {
	harness.Long(t)
	t.Parallel()
	return harness.Open(t, cli, simulator.Options{})
}

func TestEstateIsImportedToAnEmptyPlan(t *testing.T) {
	t.Parallel()
	for _, cli := range []harness.CLI{harness.Terraform, harness.Tofu} {
		t.Run(string(cli), func(t *testing.T) {
			w := estateWorkspace(t, cli)
			sdn := byhand.NewTopology(t, w)
			ids := buildEstate(w, sdn, 50)
			imports := tf.Import("zvirt_disk.quorum", "quorum") + tf.Import("zvirt_router.edge", "edge") +
				tf.Import("zvirt_router_interface.edge", sdn.Edge+"/"+sdn.EdgePort) + tf.Import("zvirt_router_nat.edge", sdn.Edge+"/web-in")
			for i, id := range ids {
				imports += tf.Import(fmt.Sprintf("zvirt_vm.vm%d", i), []string{id, strings.ToUpper(id), w.VM(id).Name}[i%3])
			}
			untouched := w.Watch()

			const onlyImports = "54 to import, 0 to add, 0 to change, 0 to destroy"
			w.Plan(imports, "-generate-config-out=generated.tf").Says(onlyImports)
			w.Apply(imports).Says(onlyImports).Omits("VM will be restarted")
			untouched()

			generated := w.ReadFile("generated.tf")
			if strings.Contains(generated+w.ReadFile("terraform.tfstate"), "******") {
				t.Error("the mask was taken for a password")
			}
			for i, id := range ids {
				vm, address := w.VM(id), fmt.Sprintf("zvirt_vm.vm%d", i)
				harness.Equal(t, address+": template, NICs and disks",
					[]any{
						w.Attr(address, "template_id"), len(harness.DecodeJSON[map[string]any](t, w.Attr(address, "nic"))),
						len(harness.DecodeJSON[[]any](t, w.Attr(address, "disk_attachment"))),
					},
					[]any{vm.OriginalTemplateID, len(vm.NICs), len(vm.Attachments)})
				harness.Equal(t, address+": cores wait for a restart",
					strings.Contains(w.Attr(address, "restart_pending"), "cpu_cores"), vm.NextRun != nil)
			}
			for _, setting := range []string{
				"Бухгалтерия", "host_passthrough", "sndbuf", `"prod"`, "192.0.2.7", "ssh-ed25519 BBBB two",
				"ru-RU", "Mgmt-0", "cdrom", "host-02.example.com", "172.16.0.10", sdn.Group,
			} {
				if !strings.Contains(generated, setting) {
					t.Errorf("the generated manifest lacks %s", setting)
				}
			}
		})
	}
}

func TestImportedCloneIsNotReplacedUnderAnyTrueManifest(t *testing.T) {
	w := harness.New(t)
	manifests := map[string]string{
		"original": "template_id = local.linux\nclone = true",
		"silent":   "template_id = local.linux",
		"portal":   "template_id = local.blank", // as the engine itself shows a clone
	}
	var manifest string
	for name, origin := range manifests {
		id := byhand.VM(w, name, engine.IDs.Linux, "?clone=true", "<description>by hand</description>")
		byhand.Disk(w, id, name+"-data")
		byhand.Start(w, id)
		manifest += tf.Import("zvirt_vm."+name, name) +
			tf.Resource("zvirt_vm", name, fmt.Sprintf("name = %q\ncluster_id = local.cluster", name), origin, tf.OneNIC)
	}
	untouched := w.Watch()
	w.Apply(manifest).Says("3 to import, 0 to add", "0 to destroy", "Disk stays attached")
	untouched()

	w.Plan(strings.ReplaceAll(manifest, "local.linux", "local.windows")).Says("2 to add, 0 to change, 2 to destroy")
	w.Must("destroy", "-auto-approve")
	var left []string
	for _, disk := range w.Sim.Disks() {
		left = append(left, disk.Alias)
	}
	harness.Equal(t, "disks after destroy", left, []string{"original-data", "portal-data", "silent-data"})
}

func TestEditAfterImportKeepsWhatTheManifestCannotSay(t *testing.T) {
	for name, isStaged := range map[string]bool{"plain": false, "with a staged change": true} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			id := byhand.RunningVM(w, "web",
				`<initialization><host_name>before</host_name><root_password>`+estatePassword+
					`</root_password><dns_servers>ns1.example.com</dns_servers>
		<nic_configurations><nic_configuration><name>eth0</name><on_boot>true</on_boot>
		<ip><netmask>255.0.255.0</netmask></ip></nic_configuration></nic_configurations></initialization>`)
			if isStaged {
				w.ByHand("PUT", "/vms/"+id+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
			}
			imports := tf.Import("zvirt_vm.web", id)
			w.Plan(imports, "-generate-config-out=generated.tf")
			w.WriteFile("generated.tf", strings.Replace(w.ReadFile("generated.tf"), `"before"`, `"after"`, 1))
			w.Forget()
			warned := w.Apply(imports).Says("1 to import, 0 to add, 1 to change").Has("The stored password will be lost")

			vm := w.VM(id)
			guest := vm.Initialization
			harness.Equal(t, "initialization", []string{guest.HostName, guest.DNSServers, guest.NICs[0].Netmask},
				[]string{"after", "ns1.example.com", "255.0.255.0"})
			harness.Equal(t, "password lost, and the plan said so",
				[]bool{guest.Password != estatePassword, warned}, []bool{isStaged, isStaged})
			if isStaged {
				harness.Equal(t, "cores now and at the next start", []int64{vm.Cores, vm.NextRun.Cores}, []int64{1, 2})
			}
			harness.Equal(t, "power", w.Power(id), nil)
		})
	}
}

func TestImportSaysWhatIsWrongWithAnID(t *testing.T) {
	w := harness.New(t)
	byhand.VM(w, "Web", engine.IDs.Linux, "")
	byhand.VM(w, "db", engine.IDs.Linux, "")
	w.PlanFails(tf.Import("zvirt_vm.a", "web")+tf.Import("zvirt_vm.b", "*")+tf.Import("zvirt_vm.c", engine.IDs.Cluster)+
		tf.Import("zvirt_disk.d", "boot")+tf.Import("zvirt_disk_attachment.e", "Web/boot"), "-generate-config-out=generated.tf").
		Says(`is named "web"`, `is named "*"`, "Cannot import non-existent remote object",
			"Import it by id", "must have the form VM_ID/DISK_ID")
}
