data "zvirt_datacenter" "main" {
  name = "Default"
}

# A vNIC profile takes it with qos_id = zvirt_qos.guests.id.
resource "zvirt_qos" "guests" {
  name          = "guests"
  datacenter_id = data.zvirt_datacenter.main.id
  type          = "network"

  outbound_average = 100
  outbound_peak    = 200
  outbound_burst   = 50
}
