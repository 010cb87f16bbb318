package protocol

func init() {
	register("zvirt_vnic_profile", Case{
		Name:   "renamed",
		Common: `network_id = local.network`,
		Steps: []string{`name = "plain"`, `
			name           = "mirrored"
			port_mirroring = true`,
		},
	})
}
