package compute

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

const theWeb = "zvirt_vm.web"

func namesOfNICs(w *harness.Workspace) (names []string) {
	for _, nic := range w.VM("web").NICs {
		names = append(names, nic.Name)
	}
	return names
}

func TestPlanSaysWhatANewVMWillLack(t *testing.T) {
	w := harness.New(t)
	windows := func(name string, lines ...string) string {
		return vmWith(name, "template_id = local.windows\n"+tf.Block("initialization", append(lines, `domain = "corp.example.com"`)...))
	}
	manifest := tf.LinuxVM("bare") + tf.LinuxVM("kept", `keep_other_nics = true`) + vmWith("declared", "") +
		windows("win11-accounting-00") + windows("win11-accounting-01", `host_name = "accounting-01"`)
	told := w.Plan(manifest, "-json").Told("warning")
	harness.Equal(t, "warned", []any{
		len(told), strings.Contains(told["zvirt_vm.bare"], "has nic1, but the manifest has no nic"),
		strings.Contains(told["zvirt_vm.win11-accounting-00"], `will be called "win11-accountin"`),
	}, []any{2, true, true})
}

func TestOtherNICsAndTagsAreKeptAndTakeNoAddress(t *testing.T) {
	w := harness.New(t)
	for _, name := range []string{"a", "b", "backed-up"} {
		w.ByHand("POST", "/tags", "<tag><name>"+name+"</name></tag>")
	}
	const keeps, twoNICs = "keep_other_nics = true\nkeep_other_tags = true", `nic = { nic1 = {}, nic2 = {} }`
	w.Write(tf.LinuxVM("web", `keep_other_nics = true`, `wait_for_ip = "ipv4"`, `tags = ["a", "b"]`))
	w.Must("apply", "-auto-approve")
	id, address := w.VM("web").ID, w.VM("web").NICs[0].Addresses[0]
	harness.Equal(t, "the template's NIC", []string{w.Attr(theWeb, "nic"), w.Attr(theWeb, "ipv4_address")}, []string{"{}", address})
	w.Write(tf.LinuxVM("web", twoNICs, `tags = ["a", "b"]`))
	w.Must("apply", "-auto-approve").Omits("will be removed")

	byhand.NIC(w, id, "backup", "virtio", ids.VNICProfile)
	w.ByHand("POST", "/vms/"+id+"/tags", "<tag><name>backed-up</name></tag>")
	w.Must("apply", "-auto-approve", "-refresh-only")
	harness.Equal(t, "addresses", []string{
		w.Attr(theWeb, "ipv4_address"), w.Attr(theWeb, "ip_addresses.0"), w.Attr(theWeb, "nic.backup.ip_addresses.0"),
	}, []string{address, address, w.VM("web").NICs[2].Addresses[0]})

	w.Apply(tf.LinuxVM("web", twoNICs, `tags = ["a", "b"]`, keeps)).Says("keeps backup", "keeps backed-up").Omits("will be removed")
	w.Apply(tf.LinuxVM("web", `nic = { nic1 = {} }`, `tags = ["a"]`, keeps)).Says("loses nic2").Omits("ipv4_address")
	harness.Equal(t, "kept", []any{namesOfNICs(w), w.VM("web").Tags}, []any{[]string{"nic1", "backup"}, []string{"a", "backed-up"}})
	w.Apply(tf.LinuxVM("web", `nic = { nic1 = {} }`, `tags = ["a"]`)).Says("loses backup", "loses backed-up")
	harness.Equal(t, "no longer kept", []any{namesOfNICs(w), w.VM("web").Tags}, []any{[]string{"nic1"}, []string{"a"}})
}

func TestOwnAddressIsSteadyAndANICShowsWhenItIsOutOfSync(t *testing.T) {
	w := harness.New(t)
	reports := func(addresses ...string) {
		w.Sim.SetGuest("web", engine.Guest{Reports: []engine.Report{{Addresses: map[string][]string{"nic1": addresses}}}})
	}
	shown := func() []string {
		return []string{w.Attr(theWeb, "ipv4_address"), w.Attr(theWeb, "ipv6_address"), w.Attr(theWeb, "nic.nic1.synced")}
	}
	manifest := func(cores int) string {
		return vmWith("web", fmt.Sprintf("cpu_cores = %d", cores), `wait_for_ip = "ipv4"`,
			tf.Block("initialization", tf.Block("nic_configuration", `name = "eth0"`, `address = "192.0.2.50"`, `netmask = "24"`))) +
			"output \"address\" {\nvalue = zvirt_vm.web.ipv4_address\n}\n"
	}
	reports("192.0.2.5", "192.0.2.50", "2001:db8::50")
	w.Write(manifest(1))
	w.Must("apply", "-auto-approve")
	harness.Equal(t, "the configured one", shown(), []string{"192.0.2.50", "2001:db8::50", "true"})

	reports("192.0.2.5", "192.0.2.50", "2001:db8::5", "2001:db8::50")
	w.ByHand("PUT", "/vnicprofiles/"+ids.VNICProfile, "<vnic_profile><network_filter/></vnic_profile>")
	w.Must("apply", "-auto-approve").Says("No changes")
	harness.Equal(t, "the earlier one", append(shown(), w.Attr(theWeb, "ip_addresses.2")),
		[]string{"192.0.2.50", "2001:db8::50", "false", "2001:db8::5"})
	w.Apply(manifest(2))
	harness.Equal(t, "restarted", shown(), []string{"192.0.2.50", "2001:db8::50", "true"})

	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/stop", "<action/>")
	w.Must("apply", "-auto-approve")
	harness.Equal(t, "stopped", shown(), []string{"192.0.2.50", "2001:db8::50", "true"})

	w.Sim.SetGuest("web", engine.Guest{NoAgent: true})
	byhand.Start(w, w.VM("web").ID)
	w.Must("apply", "-auto-approve")
	harness.Equal(t, "silent", shown(), []string{"null", "null", "true"})
}

func TestReplacementForAnUnknownValueIsAnnouncedWithARemedy(t *testing.T) {
	w := harness.New(t)
	manifest := func(revision string, lines ...string) string {
		return tf.Resource("terraform_data", "first", `input = "`+revision+`"`) +
			"data \"zvirt_template\" \"late\" {\nname = \"linux\"\ndepends_on = [terraform_data.first]\n}\n" +
			tf.Resource("zvirt_vm", "web", append(lines, `name = "web"`, `cluster_id = local.cluster`, `power_state = "down"`,
				`template_id = data.zvirt_template.late.id`)...) +
			tf.DataDisk("data", `sparse = data.zvirt_template.late.id != ""`)
	}
	const uncertain = "Replaced for a value that is not known yet"
	w.Write(manifest("1"))
	w.Must("apply", "-auto-approve").Omits(uncertain)
	told := w.Plan(manifest("2"), "-json").Told("warning")
	for address, attribute := range map[string]string{theWeb: "template_id", "zvirt_disk.data": "sparse"} {
		harness.Equal(t, told[address], strings.Contains(told[address], "add "+attribute+" to its lifecycle's ignore_changes"), true)
	}
	w.Plan(manifest("2", "lifecycle { ignore_changes = [template_id] }"), "-target="+theWeb).Omits(uncertain, "must be replaced")
	// An edit replaces it anyway, and what is said of the new VM shows.
	w.Plan(manifest("1", "clone = true"), "-target="+theWeb).Says("Template's NIC will be removed").Omits(uncertain)
}

func TestImportedCloneOfADeletedTemplateClaimsItsDisk(t *testing.T) {
	w := harness.New(t)
	source := byhand.VM(w, "source", ids.Linux, "")
	template := w.ByHand("POST", "/templates", `<template><name>gone</name><vm id="`+source+`"/></template>`)
	id := byhand.VM(w, "web", template, "?clone=true")
	boot, twin := w.VM("web").Attachments[0].Disk.ID, byhand.Disk(w, id, "boot")
	manifest := func(alias string, size int) string {
		return tf.Import(theWeb, id) + tf.Resource("zvirt_vm", "web", `name = "web"`, `cluster_id = local.cluster`, tf.OneNIC,
			`template_id = "`+template+`"`, tf.Block("disk_attachment", `alias = "`+alias+`"`, fmt.Sprintf("size = %d * local.GiB", size)))
	}
	w.PlanFails(manifest("boot", 20)).Says("has 2 disks with alias boot", twin)
	w.ByHand("PUT", "/vms/"+id+"/diskattachments/"+twin, "<disk_attachment><disk><alias>data</alias></disk></disk_attachment>")
	w.PlanFails(manifest("data", 20)).Says("Not a disk of the template", "name it by disk_id") // the template tells

	w.ByHand("DELETE", "/templates/"+template, "")
	w.Apply(manifest("boot", 20)).Says("Disk taken for the VM's own")
	harness.Equal(t, "size", w.Disk(boot).Size, 20*harness.GiB)
	w.Plan(manifest("boot", 30)).Says(fmt.Sprintf("size = %d -> %d", 20*harness.GiB, 30*harness.GiB)).
		Omits("known after apply", "taken for")
	w.Must("destroy", "-auto-approve")
	_, hasBoot := w.Sim.Disk(boot)
	harness.Equal(t, "left", []any{hasBoot, w.Disk(twin).Alias}, []any{false, "data"})
}
