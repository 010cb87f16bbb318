data "zvirt_user" "dev" {
  name      = "dev"
  directory = "internal-authz"
}
