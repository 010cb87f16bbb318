package protocol

func init() {
	register("zvirt_sdn_network", Case{
		Name: "renamed",
		Steps: []string{`
			name        = "app"
			cluster_ids = [local.cluster]`, `
			name        = "backend"
			mtu         = 1400
			cluster_ids = [local.secondary]`,
		},
	})
}
