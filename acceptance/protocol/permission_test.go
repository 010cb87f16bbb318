package protocol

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
