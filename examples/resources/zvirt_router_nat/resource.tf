resource "zvirt_router" "edge" {
  name = "edge"
}

resource "zvirt_router_nat" "outbound" {
  router_id   = zvirt_router.edge.id
  name        = "outbound"
  type        = "snat"
  external_ip = "192.168.0.200"
  logical_ip  = "10.0.0.0/24"
}

resource "zvirt_router_nat" "ssh" {
  router_id     = zvirt_router.edge.id
  name          = "ssh"
  type          = "pat"
  protocol      = "tcp"
  external_ip   = "192.168.0.201"
  external_port = 2222
  logical_ip    = "10.0.0.10"
  logical_port  = 22
}
