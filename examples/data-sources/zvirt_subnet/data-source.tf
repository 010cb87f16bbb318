resource "zvirt_sdn_network" "app" {
  name = "app"
}

resource "zvirt_subnet" "app" {
  network_id = zvirt_sdn_network.app.id
  name       = "app"
  cidr       = "10.0.0.0/24"
  gateway_ip = "10.0.0.1"
  dns_server = "192.168.0.53"
}

data "zvirt_subnet" "app" {
  name = "app"

  depends_on = [zvirt_subnet.app]
}
