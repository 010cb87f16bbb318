data "zvirt_tag" "this" {
  name = "production"
}
