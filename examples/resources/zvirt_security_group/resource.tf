resource "zvirt_security_group" "web" {
  name        = "web"
  description = "Public web servers"
}
