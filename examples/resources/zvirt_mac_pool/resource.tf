resource "zvirt_mac_pool" "lab" {
  name = "lab"

  ranges = [
    { from = "02:1a:4a:00:00:00", to = "02:1a:4a:00:0f:ff" },
  ]
}
