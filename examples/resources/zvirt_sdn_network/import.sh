# By name, or by its id in the SDN.
terraform import zvirt_sdn_network.app app
