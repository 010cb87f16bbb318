package access_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAddingWhatExistsAdoptsItAndTagsTakeTheirChildren(t *testing.T) {
	r := NewRig(t)
	r.Equal(r.Run("POST /users", XML("user/user_name", "dev@internal-authz")).ID, IDs.Dev)
	r.Refused(400, "No such user: nobody in domain internal-authz", "POST /users", XML("user/user_name", "nobody@internal-authz"))
	vm := r.StoppedVM("a", "")
	grant := XML("permission", XML("role/name", "UserRole"), Ref("user", IDs.Dev))
	r.Equal(r.Create(vm+"/permissions", grant), r.Create(vm+"/permissions", grant))

	parent := r.Create("/tags", XML("tag/name", "parent"))
	child := r.Create("/tags", XML("tag", XML("name", "child"), Ref("parent", parent)))
	r.Run("POST "+vm+"/tags", XML("tag/name", "child"))
	r.Equal(r.Search("/vms", "tag=parent"), []string{"a"})
	r.Run("DELETE "+parent, "")
	r.Gone(child)
	r.Equal(len(r.VMAt(vm).Tags), 0)
}
