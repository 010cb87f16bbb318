resource "zvirt_security_group" "web" {
  name        = "web"
  description = "Public web servers"
}

resource "zvirt_security_group_rule" "https" {
  security_group_id = zvirt_security_group.web.id
  direction         = "ingress"
  protocol          = "tcp"
  port_range_min    = 443
  port_range_max    = 443
  remote_ip_prefix  = "0.0.0.0/0"
}
