data "zvirt_affinity_group" "this" {
  name = "apart"
}
