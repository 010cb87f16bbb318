package migration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

const vendorAddress = "terraform-registry.orionsoft.ru/orionsoft/zvirt"

// oldVM is the 1.x state of a running copy of the linux template. more is further members of its JSON object.
func oldVM(address, id, name, more string) foreignInstance {
	return foreign(address, `{"id": %q, "name": %q, "cluster_id": %q, "template_id": %q, "power_state": "up", "status": "up", %s}`,
		id, name, engine.IDs.Cluster, engine.IDs.Linux, more)
}

var oldOneNIC = `"nic": [{"name": "nic1", "interface": "virtio", "vnic_profile_id": "` + engine.IDs.VNICProfile + `", "sdn_port": []}]`

func TestOldStateOpensWhateverItHolds(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		const initialized = `<initialization><host_name>h</host_name><dns_servers>192.0.2.53</dns_servers>
		<nic_configurations><nic_configuration>
			<name>eth0</name><on_boot>true</on_boot>
			<boot_protocol>dhcp</boot_protocol></nic_configuration></nic_configurations></initialization>`
		lacking, retyped := byhand.RunningVM(w, "lacking", "<description>d</description>"), byhand.RunningVM(w, "retyped", initialized)
		strange, clone := byhand.RunningVM(w, "strange"), byhand.VM(w, "clone", engine.IDs.Linux, "?clone=true")
		w.ByHand("PUT", "/vms/"+lacking+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
		data, boot := byhand.Disk(w, strange, "data"), w.VM(strange).Attachments[0].Disk.ID
		writeForeignState(w, harness.Address,
			foreign("zvirt_vm.lacking", `{"id": %q}`, lacking),
			oldVM("zvirt_vm.retyped", retyped, "retyped",
				oldOneNIC+`, "memory": "1GiB", "cpu_cores": 1.5, "cpu_sockets": 0, "high_availability": [{"enabled": false}],
				"boot_order": "hd", "tags": [{"name": "x"}], "comment": 7, "vm_type": "SERVER", "wait_for_ip": true,
				"restart_group": "", "timeouts": null, "clone": "no",
				"initialization": [{"host_name": "h", "dns_servers": "192.0.2.53", "password": "", "root_password": "",
					"nic_configuration": [{"name": "eth0", "boot_protocol": "dhcp", "address": "", "on_boot": true}]}]`),
			oldVM("zvirt_vm.strange", strange, "strange",
				oldOneNIC+fmt.Sprintf(`, "cpu": [{"topology": {"cores": [1]}}], "numa": {"": null}, "initialization": [],
				"disk_attachment": [{"alias": "boot", "disk_id": %q, "interface": "virtio", "size": %d, "active": true, "backup": ""},
					{"alias": "data", "disk_id": %q, "interface": "virtio", "size": 0, "active": true}]`, boot, 10*harness.GiB, data)),
			foreign("zvirt_vm.clone", `{"id": %q, "name": "clone", "template_id": %q, "clone": false, %s}`,
				clone, engine.IDs.Linux, oldOneNIC),
			foreign("zvirt_disk.data",
				`{"id": %q, "alias": "data", "size": "1G", "format": "COW", "storage_domain_id": [%q], "actual_size": 5}`,
				data, engine.IDs.Data),
		)
		untouched := w.Watch()
		w.Apply(tf.LinuxVM("lacking", tf.OneNIC, `clone = false`, `description = "d"`,
			`memory = local.GiB`, `cpu_cores = 2`, `delete_protected = false`, `power_state = "up"`) +
			tf.LinuxVM("retyped", tf.OneNIC, `memory = local.GiB`, `cpu_cores = 1`, `high_availability = false`, `boot_order = ["hd"]`,
				tf.Block("initialization", `host_name = "h"`, `dns_servers = ["192.0.2.53"]`,
					tf.Block("nic_configuration", `name = "eth0"`, `boot_protocol = "dhcp"`))) +
			tf.LinuxVM("strange", tf.OneNIC, tf.Block("disk_attachment", `alias = "boot"`, `size = 10 * local.GiB`),
				tf.Block("disk_attachment", `disk_id = zvirt_disk.data.id`)) +
			tf.LinuxVM("clone", tf.OneNIC) + tf.DataDisk("data", `format = "cow"`, `sparse = true`)).Says("No changes")
		untouched()
	})
}

func TestOldStateCannotPassADiskOffAsNative(t *testing.T) {
	w := harness.New(t)
	id := byhand.RunningVM(w, "web")
	data := byhand.Disk(w, id, "data")
	writeForeignState(w, harness.Address, oldVM("zvirt_vm.web", id, "web", `"disks": [{"name": "data", "id": "`+data+`"}]`))
	w.Must("destroy", "-auto-approve", "-refresh=false")
	harness.Equal(t, "what is left", []any{len(w.Sim.VMs()), len(w.Sim.Disks()), w.Disk("data").ID}, []any{0, 1, data})
}

func TestVMThatTheOldProviderTaintedIsFinishedInPlace(t *testing.T) {
	w := harness.New(t)
	id := byhand.VM(w, "web", engine.IDs.Linux, "")
	halfMade := foreign("zvirt_vm.web", `{"id": %q, "name": "web", "status": "tainted", "disk_attachment": [], "nic": []}`, id)
	halfMade.tainted = true
	writeForeignState(w, harness.Address, halfMade)
	manifest := tf.LinuxVM("web", tf.OneNIC, tf.Block("disk_attachment", `alias = "boot"`, `size = 20 * local.GiB`))
	w.Plan(manifest).Says("is tainted, so")
	w.Must("untaint", "zvirt_vm.web")
	w.Apply(manifest).Says("0 to add, 1 to change, 0 to destroy")
	vm := w.VM("web")
	harness.Equal(t, "the VM", []any{vm.ID, vm.Status, vm.Attachments[0].Disk.Size}, []any{id, "up", 20 * harness.GiB})
}

// installForInit runs `make install` with the provider that is already built, and has the CLI look nowhere else.
func installForInit(t *testing.T, w *harness.Workspace, address string) {
	t.Helper()
	makefile, err := filepath.Abs("../../Makefile")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.Symlink(filepath.Dir(harness.Provider(t)), filepath.Join(dir, "bin")); err != nil {
		t.Fatal(err)
	}
	install := exec.CommandContext(t.Context(), "make", "-C", dir, "-f", makefile, "-o", "build", "install",
		"ADDRESS="+address, "PLUGINS="+w.Path("plugins"))
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	w.WriteFile("cli.tfrc", fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", w.Path("plugins")))
	w.WriteFile("base.tf", strings.Replace(w.ReadFile("base.tf"),
		fmt.Sprintf("%q", harness.Address), fmt.Sprintf(`%q, version = "~> 2.0"`, address), 1))
}

// writeOldLock leaves the lock file of a provider that can no longer be had.
func writeOldLock(w *harness.Workspace, address string) {
	w.WriteFile(".terraform.lock.hcl",
		fmt.Sprintf("provider %q {\n  version = \"1.1.0\"\n  hashes = [\"h1:%s=\"]\n}\n", address, strings.Repeat("A", 43)))
}

func removeLock(t *testing.T, w *harness.Workspace) {
	if err := os.Remove(w.Path(".terraform.lock.hcl")); err != nil {
		t.Fatal(err)
	}
}

func TestSwitchingToThisProvider(t *testing.T) {
	t.Parallel()
	for way, steps := range map[string]func(*testing.T, *harness.Workspace){
		"under the vendor's address": func(t *testing.T, w *harness.Workspace) {
			installForInit(t, w, vendorAddress)
			w.Must("init", "-upgrade")
		},
		"by replacing the provider": func(t *testing.T, w *harness.Workspace) {
			installForInit(t, w, harness.Address)
			removeLock(t, w)
			w.Must("state", "replace-provider", "-auto-approve", vendorAddress, harness.Address)
			w.Must("init")
		},
	} {
		t.Run(way, func(t *testing.T) {
			harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
				writeForeignState(w, vendorAddress, oldVM("zvirt_vm.web", byhand.RunningVM(w, "web"), "web", oldOneNIC))
				writeOldLock(w, vendorAddress)
				w.Write(tf.LinuxVM("web", tf.OneNIC))
				untouched := w.Watch()
				steps(t, w)
				w.Must("apply", "-auto-approve").Says("No changes")
				w.Must("state", "show", "zvirt_vm.web").Says(w.VM("web").NICs[0].MAC)
				untouched()
			})
		})
	}
}
