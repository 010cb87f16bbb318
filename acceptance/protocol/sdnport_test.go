package protocol

import "terraform-provider-zvirt/acceptance/cases"

func init() {
	register("zvirt_vm", Case{
		Name: "with an SDN port", Given: givenSubnet + givenSecurityGroup,
		Common: cases.LinuxVM,
		Steps: []string{`
			nic = { nic1 = {
				vnic_profile_id = zvirt_sdn_network.app.vnic_profile_id
				sdn_port        = { fixed_ip = { subnet_id = zvirt_subnet.app.id, ip_address = "10.0.0.100" } }
			} }`, `
			nic = { nic1 = {
				vnic_profile_id = zvirt_sdn_network.app.vnic_profile_id
				sdn_port        = { security_group_ids = [zvirt_security_group.web.id], mac_learning = true }
			} }`,
		},
	})
}
