# As ROUTER_ID/LOAD_BALANCER_ID or ROUTER_ID/NAME.
terraform import zvirt_load_balancer.web ROUTER_ID/web
