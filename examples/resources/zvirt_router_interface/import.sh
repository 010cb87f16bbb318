# As ROUTER_ID/INTERFACE_ID or ROUTER_ID/SUBNET_ID.
terraform import zvirt_router_interface.app ROUTER_ID/SUBNET_ID
