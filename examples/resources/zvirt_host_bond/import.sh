# As HOST_ID/NAME.
terraform import zvirt_host_bond.trunk 5b1c7e0a-3f42-4d8e-9a61-0c2d4e6f8a10/bond0
