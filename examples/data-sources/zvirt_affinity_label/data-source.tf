data "zvirt_affinity_label" "this" {
  name = "oracle"
}
