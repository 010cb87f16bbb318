data "zvirt_instance_type" "this" {
  name = "Small"
}
