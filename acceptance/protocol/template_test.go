package protocol

func init() {
	register("zvirt_template", Case{
		Name: "sealed and renamed",
		Given: `
			resource "zvirt_vm" "builder" {
				name        = "builder"
				cluster_id  = local.cluster
				template_id = local.linux
				power_state = "down"
			}`,
		Common: `
			vm_id = zvirt_vm.builder.id
			seal  = true`,
		Steps: []string{`
			name         = "gold"
			version_name = "first"`, `
			name        = "golden"
			description = "Эталон"`,
		},
	})
}
