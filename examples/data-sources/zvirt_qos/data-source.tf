data "zvirt_qos" "guests" {
  name = "guests"
  type = "network"
}
