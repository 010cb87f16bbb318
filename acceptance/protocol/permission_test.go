package protocol

// A real engine is spared this case, since the grant opens a cluster that is not the run's own.
func init() {
	register("zvirt_permission", Case{
		Name:  "on a cluster",
		Given: `data "zvirt_role" "manager" { name = "UserVmManager" }`,
		Steps: []string{`
			role_id        = data.zvirt_role.manager.id
			principal_type = "group"
			principal_name = "developers@internal-authz"
			object_type    = "cluster"
			object_id      = local.cluster`,
		},
	})
}
