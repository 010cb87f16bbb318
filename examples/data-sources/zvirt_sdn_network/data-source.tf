resource "zvirt_sdn_network" "app" {
  name = "app"
}

data "zvirt_sdn_network" "app" {
  name = "app"

  depends_on = [zvirt_sdn_network.app]
}
