package byhand

import (
	"fmt"
	"strings"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/engine"
)

// VM makes a stopped VM through the API alone, and returns its id. query is "" or "?clone=true".
func VM(w *harness.Workspace, name, templateID, query string, settings ...string) string {
	return w.ByHand("POST", "/vms"+query, fmt.Sprintf(`<vm><name>%s</name><cluster id=%q/><template id=%q/>%s</vm>`,
		name, engine.IDs.Cluster, templateID, strings.Join(settings, "")))
}

// RunningVM is a started thin copy of the linux template.
func RunningVM(w *harness.Workspace, name string, settings ...string) string {
	id := VM(w, name, engine.IDs.Linux, "", settings...)
	Start(w, id)
	return id
}

// Start starts a VM.
func Start(w *harness.Workspace, vmID string) {
	w.ByHand("POST", "/vms/"+vmID+"/start", "<action/>")
}

// NIC adds a NIC to a VM, and returns its id.
func NIC(w *harness.Workspace, vmID, name, model, profileID string) string {
	return w.ByHand("POST", "/vms/"+vmID+"/nics",
		fmt.Sprintf(`<nic><name>%s</name><interface>%s</interface><vnic_profile id=%q/></nic>`, name, model, profileID))
}
