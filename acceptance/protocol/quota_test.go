package protocol

func init() {
	register("zvirt_quota", Case{
		Name: "limits changed",
		Common: `
			name          = "team"
			datacenter_id = local.datacenter`,
		Steps: []string{`
			vcpu_limit    = 8
			storage_limit = 100 * local.GiB`, `
			memory_limit          = 64 * local.GiB
			storage_limit         = 200 * local.GiB
			cluster_grace_percent = 30`,
		},
	})
}
