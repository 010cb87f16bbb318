package client

import (
	"net/http"
	"testing"

	"terraform-provider-zvirt/client/transport"
)

func TestRefusalsAreToldApartByTheirText(t *testing.T) {
	for detail, want := range map[string]transport.Patience{
		"Cannot edit VM. Related operation is currently in progress. Please try again later.":                  transport.Passing,
		"Cannot run VM: The following disks are locked: ${diskAliases}. Please try again in a few minutes.":    transport.Passing,
		"Cannot run VM: VM is locked. Please try again in a few minutes.":                                      transport.Passing,
		"Cannot attach Virtual Disk because the VM is in Powering Up status.":                                  transport.Passing,
		"Template's Image is locked (temporarily).":                                                            transport.Passing,
		"Cannot run VM because the VM is in Up status.":                                                        transport.Permanent,
		"Cannot add VM. The VM name is already in use, please choose a unique name and try again.":             transport.Permanent,
		"Cannot add Virtual Disk. Quota has insufficient storage resources.":                                   transport.Permanent,
		"Cannot remove VM. Delete protection is enabled. In order to delete, disable Delete protection first.": transport.Permanent,
		"Невозможно изменить ВМ. Связанная операция уже выполняется. Повторите попытку позже.":                 transport.Doubtful,
	} {
		if got := (&Fault{http.StatusConflict, detail}).patience(); got != want {
			t.Errorf("%s: got %d, want %d", detail, got, want)
		}
	}
}
