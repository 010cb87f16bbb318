package provider

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
)

func TestNamePatternMatchesASlash(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	byhand.SDN(t, w.Sim, "POST", "routers", "router", `{"name": "prod/edge"}`)
	w.WriteFile("all.tfquery.hcl", "list \"zvirt_router\" \"all\" {\nprovider = zvirt\nconfig { name_pattern = \"*\" }\n}\n")
	w.Must("query").Says("prod/edge")
}
