package storage_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAnUploadThatDoesNotFinishCostsItsDisk(t *testing.T) {
	r := NewRig(t)
	begin := func(settings string) (disk, transfer string) {
		disk = r.NewDisk("")
		return disk, r.Create("/imagetransfers", XML("image_transfer", Ref("disk", disk), settings))
	}
	for _, end := range []string{"/cancel", "/finalize"} { // without data it is no qcow2 image
		disk, transfer := begin("")
		r.Refused(409, "is being transferred", "DELETE "+disk, "")
		r.Run("POST "+transfer+end, Action)
		r.Shows(r.Get(transfer), "phase", "finished_failure")
		r.Gone(disk)
	}
	abandoned, transfer := begin("")
	cancelled, _ := begin(XML("timeout_policy", "cancel"))
	r.ExpireTransfers()
	r.Settle()
	r.Gone(cancelled)
	r.Shows(r.Get(abandoned), "status", "locked")
	r.Shows(r.Get(transfer), "phase", "paused_system")
	r.Run("POST "+transfer+"/resume", Action)
	r.Refused(409, "not in a paused state", "POST "+transfer+"/resume", Action)
	r.Run("POST /imagetransfers/"+AbsentID+"/cancel", Action)
}
