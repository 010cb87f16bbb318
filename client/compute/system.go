package compute

import (
	"context"

	"terraform-provider-zvirt/client"
)

// OperatingSystem is a value that a VM's OS type can have.
type OperatingSystem struct {
	Name         string `xml:"name"`
	Architecture string `xml:"architecture"`
	// TPM is supported, unsupported or required. Older engines do not say.
	TPM string `xml:"tpm_support"`
}

// OperatingSystems lists the OS types. The engine silently stores any other as "other".
func (c VMs) OperatingSystems(ctx context.Context) ([]OperatingSystem, error) {
	return client.ListCached[OperatingSystem](ctx, c, "/operatingsystems")
}
