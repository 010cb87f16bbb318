package provider

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

func TestBytesFunction(t *testing.T) {
	harness.OnBoth(t, func(_ *testing.T, w *harness.Workspace) {
		w.Plan(`output "size" { value = provider::zvirt::bytes("20GiB") }`).Says("size = 21474836480")
		w.PlanFails(`output "size" { value = provider::zvirt::bytes("20GB") }`).Says("ambiguous", `write "20GiB"`)
	})
}
