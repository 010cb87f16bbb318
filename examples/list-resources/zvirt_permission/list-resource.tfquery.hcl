# A grant's name is "ROLE for HOLDER on OBJECT_TYPE".
list "zvirt_permission" "on_data_centers" {
  provider = zvirt

  config {
    name_pattern = "* on datacenter"
  }
}
