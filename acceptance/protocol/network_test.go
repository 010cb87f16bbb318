package protocol

func init() {
	register("zvirt_network", Case{
		Name: "moved between clusters",
		Common: `
			name          = "storage"
			datacenter_id = local.datacenter`,
		Steps: []string{`
			vlan_id     = 10
			cluster_ids = [local.cluster]`, `
			mtu         = 9000
			cluster_ids = [local.secondary]`,
		},
	})
}
