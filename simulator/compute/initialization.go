package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func mergeInitialization(block *wire.Element, old *model.Initialization) (*model.Initialization, error) {
	if block == nil {
		return old, nil
	}
	sent := block.Known(&model.Initialization{})
	if sent == nil {
		return nil, nil
	}
	merged := *cmp.Or(old, &model.Initialization{})
	stored := merged.Password
	err := rest.Merge(block, &merged)
	merged.Password = cmp.Or(stored, merged.Password)
	merged.Sent = pick.Distinct(slices.Concat(merged.Sent, sent))
	return &merged, err
}

func checkInitialization(i *model.Initialization) error {
	if i == nil || i.NetworkProtocol == "eni" {
		return nil
	}
	const noAddress = "~ Static %s address is missing in cloud-init configuration."
	for _, n := range i.NICs {
		if err := cmp.Or(
			fault.When(!n.OnBoot,
				fault.Invalid("~ Start On Boot selection in cloud-init configuration is invalid. Only 'true' is supported.")),
			fault.When(n.BootProtocol == "static" && n.Address == "", fault.Invalid(noAddress, "IPv4")),
			fault.When(n.IPv6BootProtocol == "static" && n.IPv6Address == "", fault.Invalid(noAddress, "IPv6")),
			fault.When(n.IPv6BootProtocol == "autoconf",
				fault.Invalid("~ Option 'autoconf' in cloud-init configuration is not supported.")),
		); err != nil {
			return err
		}
	}
	return nil
}
