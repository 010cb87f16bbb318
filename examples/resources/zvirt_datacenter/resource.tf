resource "zvirt_datacenter" "north" {
  name                  = "north"
  description           = "The second server room"
  compatibility_version = "4.7"
}
