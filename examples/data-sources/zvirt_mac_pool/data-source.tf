data "zvirt_mac_pool" "default" {
  name = "Default"
}
