data "zvirt_group" "developers" {
  name = "developers"
}
