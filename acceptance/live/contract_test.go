package live

import (
	"os"
	"testing"

	"terraform-provider-zvirt/acceptance/contract"
)

// TestContract runs before the parallel tests and alone, so that its VMs do not add to theirs.
func TestContract(t *testing.T) {
	if !*live {
		t.Skip("package contract has its own test on the simulator")
	}
	target.require(t, target.account, "Contract", needs{administrator: true})
	outcomes := map[contract.Outcome]outcome{contract.Passed: passed, contract.Failed: failed, contract.Skipped: skipped}
	for _, result := range contract.Run(target.interrupted, t, contract.Site{
		URL: target.root + "/api", Username: setting("ZVIRT_USERNAME"), Password: os.Getenv("ZVIRT_PASSWORD"),
		Trust: target.Trust(), Prefix: target.prefix + "c-", Setting: os.Getenv,
	}) {
		target.report.add(outcomes[result.Outcome], "Contract: "+result.Case, result.Reasons...)
	}
}
