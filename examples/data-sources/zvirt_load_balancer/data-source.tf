resource "zvirt_router" "edge" {
  name = "edge"
}

resource "zvirt_load_balancer" "web" {
  router_id  = zvirt_router.edge.id
  name       = "web"
  ip_address = "192.168.0.201"
  port       = 443
  members = [
    { ip_address = "10.0.0.10", port = 8443 },
    { ip_address = "10.0.0.11", port = 8443 },
  ]
}

data "zvirt_load_balancer" "web" {
  name = "web"

  depends_on = [zvirt_load_balancer.web]
}
