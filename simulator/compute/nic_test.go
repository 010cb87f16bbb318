package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestNICChangesNeedTheRightMoment(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", "")
	nic := vm + "/nics/" + r.VMAt(vm).NICs[0].ID
	r.Send("POST "+vm+"/start", Action)
	r.Step()
	r.Refused(409, "Cannot add a Network Interface when VM is not Down, Up or Image-Locked.", "POST "+vm+"/nics", XML("nic/name", "nic2"))
	r.Settle()
	r.Refused(409, "name is already in use", "POST "+vm+"/nics", XML("nic/name", "nic1"))
	sameMAC := XML("nic", XML("name", "nic2"), XML("mac/address", r.VMAt(vm).NICs[0].MAC))
	r.Refused(409, "is already in use by VM or snapshot: a.", "POST "+vm+"/nics", sameMAC)
	r.Refused(409, "plugged to a running VM", "DELETE "+nic, "")
	r.Refused(409, "Please un-plug", "PUT "+nic, XML("nic/interface", "e1000"))
	r.Run("PUT "+nic, XML("nic", XML("interface", "e1000"), XML("plugged", false)))
	r.Run("DELETE "+nic, "")
	r.Gone(nic)
}
