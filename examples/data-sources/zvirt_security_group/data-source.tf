resource "zvirt_security_group" "web" {
  name        = "web"
  description = "Public web servers"
}

data "zvirt_security_group" "web" {
  name = "web"

  depends_on = [zvirt_security_group.web]
}
