package snapshot

import "terraform-provider-zvirt/resources/lifecycle"

func uses(m model) []lifecycle.Use { return []lifecycle.Use{{ID: m.VMID, At: attr.VMID}} }
