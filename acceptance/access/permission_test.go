package access

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func permissionOf(address, roleID, kind, name, objectType, objectID string) string {
	return tf.Resource("zvirt_permission", address,
		fmt.Sprintf("role_id = %q\nprincipal_type = %q\nprincipal_name = %q\nobject_type = %q\nobject_id = %s",
			roleID, kind, name, objectType, objectID))
}

func grantByHand(w *harness.Workspace, object, roleID, holder string) string {
	return w.ByHand("POST", object+"/permissions", fmt.Sprintf(`<permission><role id=%q/>%s</permission>`, roleID, holder))
}

func TestPermissionNeverTakesAGrantThatIsThereOrInherited(t *testing.T) {
	w := harness.New(t)
	ids, developers := engine.IDs, `<group id="`+engine.IDs.Developers+`"/>`
	onCluster := grantByHand(w, "/clusters/"+ids.Cluster, ids.UserRole, developers)
	onNetwork := grantByHand(w, "/networks/"+ids.Network, ids.VNICProfileUser, developers)
	onSystem := grantByHand(w, "", ids.QuotaConsumer, developers)
	w.Baseline()
	grant := func(address, role, objectType, objectID string) string {
		return permissionOf(address, role, "group", "developers@internal-authz", objectType, objectID)
	}

	// Each of these objects lists the same grant already, but only inherits it.
	inheriting := grant("host", ids.UserRole, "host", "local.host1") +
		grant("profile", ids.VNICProfileUser, "vnic_profile", "local.profile") +
		grant("quota", ids.QuotaConsumer, "quota", fmt.Sprintf("%q", ids.DefaultQuota))
	w.PlanFails(inheriting+tf.Import("zvirt_permission.host", "host/"+ids.Host1+"/"+onCluster)+
		tf.Import("zvirt_permission.profile", "vnic_profile/"+ids.VNICProfile+"/"+onNetwork)).
		Says("host "+ids.Host1+" has no such grant of its own", "vnic_profile "+ids.VNICProfile+" has no such grant of its own")
	w.Apply(inheriting).Says("3 added")

	w.ApplyFails(inheriting+grant("cluster", ids.UserRole, "cluster", "local.cluster")+
		grant("network", ids.VNICProfileUser, "network", fmt.Sprintf("%q", ids.Network))+
		grant("system", ids.QuotaConsumer, "system", "null")+grant("one", ids.VMCreator, "cluster", "local.secondary")+
		grant("twin", ids.VMCreator, "cluster", "local.secondary"),
	).Says(`id = "cluster/`+ids.Cluster+"/"+onCluster, "network/"+ids.Network+"/"+onNetwork,
		onSystem, "already exists as cluster/"+ids.SecondaryCluster)
	harness.Equal(t, "grants in state", len(w.State()), 4)
	w.Destroy()
}

func TestPermissionRegistersItsHolderFromTheDirectory(t *testing.T) {
	w := harness.New(t)
	grant := func(address, kind, name string) string {
		return permissionOf(address, engine.IDs.UserRole, kind, name, "cluster", "local.cluster")
	}
	manifest := grant("a", "user", "operator@internal-authz") +
		grant("b", "group", "operators@internal-authz") + grant("c", "group", "Everyone")
	w.Plan(manifest)
	harness.Equal(t, "writes of a plan", w.Writes(), nil)
	w.Apply(manifest)
	operator := w.Attr("zvirt_permission.a", "principal_id")
	harness.Equal(t, "user", w.Shown("/users/"+operator, "user_name"), []string{"operator@internal-authz"})
	harness.Equal(t, "grant", w.Shown("/permissions/"+w.ID("zvirt_permission.a"), "user/@id", "cluster/@id"),
		[]string{operator, engine.IDs.Cluster})

	revoked := w.ID("zvirt_permission.a")
	w.Apply(grant("a", "group", "developers@internal-authz")).Says("1 added, 0 changed, 3 destroyed")
	harness.Equal(t, "the old grant", w.Shown("/permissions/"+revoked), []string{"Not Found"})
	harness.Equal(t, "the new grant", w.Shown("/permissions/"+w.ID("zvirt_permission.a"), "group/@id"), []string{engine.IDs.Developers})

	w.ApplyFails(grant("profile", "user", "dev@internal")+grant("nobody", "group", "nobody@internal-authz")+
		permissionOf("lost", engine.IDs.UserRole, "group", "Everyone", "vm", "local.cluster")).
		Says("internal has internal-authz", `registering group "nobody"`, "Entity not found", "reading vm "+engine.IDs.Cluster)
	w.PlanFails(grant("a", "user", "dev")+grant("b", "user", "*@internal-authz")+
		permissionOf("c", engine.IDs.UserRole, "group", "Everyone", "vm", "null")).
		Says("must be NAME@DIRECTORY", "Set object_id to the id of the vm")
}
