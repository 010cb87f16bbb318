package vm

import (
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/schema"
)

const unfitForSystem = "Not possible with this os_type"

// operatingSystem finds what the engine will refuse for the guest's system.
func (q *inquiry) operatingSystem(ctx context.Context) error {
	if !q.goal.OSType.IsKnown() {
		return nil
	}
	q.devicesFit(system(q.goal.OSType.Get()))
	if !q.edits(attr.OSType, attr.TPM, attr.BIOSType) {
		return nil
	}
	systems, err := q.VMs.OperatingSystems(ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, os := range systems {
		if names = append(names, os.Name); os.Name == q.goal.OSType.Get() {
			q.architectureFits(os)
			return q.tpmFits(ctx, os)
		}
	}
	slices.Sort(names)
	q.Errorf(attr.OSType, "Unknown OS type",
		`os_type is %q, which the engine would silently store as "other". It knows: %s.`,
		q.goal.OSType.Get(), strings.Join(names, ", "))
	return nil
}

// edits reports whether the manifest changes any of the attributes, as opposed to a new VM inheriting them.
func (q *inquiry) edits(fields ...schema.Field) bool {
	if q.Prior.ID.IsNull() {
		return declared.NotNull(q.Config).Has(fields...)
	}
	return q.Changed(fields...)
}

func (q *inquiry) architectureFits(os compute.OperatingSystem) {
	if q.cluster == nil || os.Architecture == "" || q.cluster.Architecture == "" || q.cluster.Architecture == "undefined" {
		return
	}
	if q.cluster.Architecture != os.Architecture {
		q.Errorf(attr.OSType, unfitForSystem,
			"os_type %q is for %s, and cluster %q is %s. Choose a system of that architecture.",
			os.Name, os.Architecture, q.cluster.Name, q.cluster.Architecture)
	}
}

func (q *inquiry) tpmFits(ctx context.Context, os compute.OperatingSystem) error {
	tpm, err := q.tpm(ctx)
	switch {
	case !tpm.IsKnown():
	case os.TPM == "required" && !tpm.Get():
		q.Errorf(attr.TPM, unfitForSystem, "os_type %q needs a TPM. "+
			`Set tpm_enabled = true, with bios_type = "q35_ovmf" or "q35_secure_boot".`, os.Name)
	case os.TPM == "unsupported" && tpm.Get():
		q.Errorf(attr.TPM, unfitForSystem, "The engine gives no TPM to os_type %q. "+
			"Name the guest's system, such as rhel_9x64 or windows_2022, or set tpm_enabled = false.", os.Name)
	case !q.goal.TPM.IsKnown():
		validateHardware(Model{TPM: tpm, BIOSType: q.goal.BIOSType}, q.Diagnostics)
	}
	return client.UnlessGone(err)
}

// tpm tells whether the VM will have one, also where the manifest does not say.
func (q *inquiry) tpm(ctx context.Context) (schema.Bool, error) {
	switch {
	case q.goal.TPM.IsKnown() || q.Config.TPM.IsUnknown():
		return q.goal.TPM, nil
	case q.Prior.ID.IsKnown():
		vm, err := q.VMs.Get(ctx, q.Prior.ID.Get(), compute.VMParts{Devices: true})
		return schema.FromPtr(client.Value(vm).TPM), err
	case q.Planned.TemplateID.IsKnown():
		template, err := q.Templates.WithDevices(ctx, q.Planned.TemplateID.Get())
		return schema.FromPtr(client.Value(template).TPM), err
	default:
		return schema.Bool{}, nil
	}
}

// devicesFit looks only at what changes: the engine lets a VM keep what it has.
func (q *inquiry) devicesFit(os system) {
	for _, name := range q.Planned.NICs.Keys() {
		model, path := q.Planned.NICs.Items()[name].Interface, nicPath(name).At(nicAttr.Interface)
		if model.IsKnown() && model != q.Prior.NICs.Items()[name].Interface && !slices.Contains(os.nicModels(), model.Get()) {
			q.Errorf(path, unfitForSystem, "%s is %q, which os_type %q does not take. Use one of: %s.",
				path, model.Get(), os, strings.Join(os.nicModels(), ", "))
		}
	}
	for _, block := range q.Planned.blocks() {
		if bus := block.Interface; bus != q.Prior.block(block.key()).Interface && !os.takesBus(bus.Get()) {
			q.Errorf(block.path(), unfitForSystem, `%s is %q, which os_type %q does not take. Use "virtio".`,
				block.path().At(attachmentAttr.Interface), bus.Get(), os)
		}
	}
	if q.edits(attr.OSType, attr.BIOSType) && !os.takesFirmware(q.goal.BIOSType.Get()) {
		q.Errorf(attr.BIOSType, unfitForSystem,
			`os_type %q cannot run on bios_type %q. Set bios_type = "i440fx_sea_bios".`,
			os, q.goal.BIOSType.Get())
	}
	isKnown := q.goal.Sockets.IsKnown() && q.goal.Cores.IsKnown() && q.goal.Threads.IsKnown()
	if q.edits(attr.Sockets, attr.Cores, attr.Threads, attr.OSType) && isKnown && q.goal.cpus() < os.leastCPUs() {
		q.Errorf(attr.Cores, unfitForSystem, "os_type %q needs at least %d CPUs. Raise cpu_cores or cpu_sockets.",
			os, os.leastCPUs())
	}
}
