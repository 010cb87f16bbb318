data "zvirt_recycle_bin" "all" {}

output "recycled" {
  value = [for item in data.zvirt_recycle_bin.all.items : "${item.type} ${item.former_name}, since ${item.recycled_at}"]
}
