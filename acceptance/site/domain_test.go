package site

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

const nfs = `nfs = { address = "nfs.example.com", path = "/exports/new/" }`

func domain(lines ...string) string {
	return tf.Resource("zvirt_storage_domain", "it", append(lines, `name = "new"`, "datacenter_id = local.datacenter")...)
}

// stoppedVMOn makes by hand a VM whose only disk is on the domain.
func stoppedVMOn(w *harness.Workspace, domainID string) string {
	id := w.ByHand("POST", "/vms",
		`<vm><name>theirs</name><cluster id="`+w.Sim.IDs.Cluster+`"/><template><name>Blank</name></template></vm>`)
	w.ByHand("POST", "/vms/"+id+"/diskattachments", `<disk_attachment><interface>virtio_scsi</interface><disk><format>cow</format>
		<provisioned_size>1073741824</provisioned_size>
		<storage_domains><storage_domain id="`+domainID+`"/></storage_domains></disk></disk_attachment>`)
	return id
}

func TestDomainIsNotDestroyedUnderAStoppedVM(t *testing.T) {
	w := harness.New(t)
	w.Apply(domain(nfs, "format_on_destroy = true"))
	w.Plan("", "-out=saved").Says("Storage will be erased")
	vm := stoppedVMOn(w, w.ID("zvirt_storage_domain.it"))
	w.Forget()
	w.Fails("apply", "saved").Says(`it has VM "theirs", so it was kept`)
	w.PlanFails("").Says("The storage domain is not empty", `VM "theirs"`)
	w.PlanFails(replaced(t, domain(nfs), "/new/", "/other")).Says("The storage domain is not empty")
	harness.Equal(t, "writes", len(w.Writes()), 0)

	w.ByHand("DELETE", "/vms/"+vm, "")
	w.Destroy()
	harness.Equal(t, "what lies on the path", w.Sim.Volumes()["/exports/new"], "")
}

func TestUsedPathIsTakenBackOnlyOnRequestAndNeverErased(t *testing.T) {
	w := harness.New(t)
	w.Apply(domain(nfs))
	id := w.ID("zvirt_storage_domain.it")
	w.PlanFails(domain(nfs), "-replace=zvirt_storage_domain.it").Says("Set import_existing = true")
	w.Apply("")
	harness.Equal(t, "what lies on the path", w.Sim.Volumes()["/exports/new"], id)

	w.ApplyFails(domain(nfs, "format_on_destroy = true")).Says("holds a storage domain already", "import_existing = true")
	w.Apply(domain(nfs, "format_on_destroy = true", "import_existing = true")).Says("It will never be erased")
	harness.Equal(t, "the id", w.ID("zvirt_storage_domain.it"), id)
	w.Apply(domain(nfs, "format_on_destroy = true"))
	w.Destroy()
	harness.Equal(t, "what lies on the path", w.Sim.Volumes()["/exports/new"], id)
}

func TestFormatCountsOnlyOnceItIsApplied(t *testing.T) {
	w := harness.New(t)
	w.Apply(domain(nfs))
	w.Apply(replaced(t, domain(nfs, "format_on_destroy = true"), "/new/", "/next"))
	w.Destroy()
	volumes := w.Sim.Volumes()
	harness.Equal(t, "which paths still hold a domain", []bool{volumes["/exports/new"] != "", volumes["/exports/next"] != ""},
		[]bool{true, false})
}

func TestDomainWithForgottenVMsIsAttachedAgainAndNotErased(t *testing.T) {
	w := harness.New(t)
	manifest := domain(nfs, "format_on_destroy = true")
	w.Apply(manifest)
	id := w.ID("zvirt_storage_domain.it")
	stoppedVMOn(w, id)
	attached := "/datacenters/" + w.Sim.IDs.DataCenter + "/storagedomains/" + id
	w.ByHand("POST", attached+"/deactivate", "<action/>")
	w.ByHand("DELETE", attached, "")

	w.Apply(manifest).Says(`"unattached" -> "active"`)
	w.Destroy().Says("Storage not erased", "not registered")
	harness.Equal(t, "what lies on the path", w.Sim.Volumes()["/exports/new"], id)
}

func TestLUNsAreAddedButNeverOverwrittenOrDropped(t *testing.T) {
	w := harness.New(t)
	ids := w.Sim.IDs
	on := func(more string, luns ...string) string {
		return domain(more, fmt.Sprintf(`iscsi = { address = "192.0.2.200", target = %q, lun_ids = ["%s"] }`, ids.SpareTarget,
			strings.Join(luns, `","`)))
	}
	first, second := ids.SpareLUNs[0], ids.SpareLUNs[1]
	w.ApplyFails(on("", ids.DomainLUN)).Says("already exists as " + ids.Block)
	w.Apply(on("", first, second))
	id := w.ID("zvirt_storage_domain.it")
	w.PlanFails(on("", first)).Says("A LUN cannot be taken away")
	w.Apply("")

	w.ApplyFails(on("", second)).Says("holds a volume group, which was left untouched")
	w.Apply(on("import_existing = true", first, second))
	harness.Equal(t, "the id", w.ID("zvirt_storage_domain.it"), id)
	w.Destroy()
}

func TestOtherKindsOfStorage(t *testing.T) {
	w := harness.New(t)
	kinds := map[string]string{
		"fcp":       `fc = { lun_ids = ["` + w.Sim.IDs.FibreLUN + `"] }`,
		"glusterfs": `gluster = { address = "gluster.example.com", path = "/volume" }`,
		"localfs":   `local = { path = "/data" }`,
	}
	var manifest string
	for kind, storage := range kinds {
		manifest += tf.Resource("zvirt_storage_domain", kind, `name = "`+kind+`"`, "datacenter_id = local.datacenter", storage)
	}
	w.Apply(manifest)
	for kind := range kinds {
		shows(t, w, "/storagedomains/"+w.ID("zvirt_storage_domain."+kind), "storage/type="+kind, "status=active")
	}
	w.Destroy()
}
