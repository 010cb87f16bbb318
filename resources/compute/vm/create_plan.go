package vm

import (
	"context"
	"strings"
	"unicode/utf8"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/template"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// warnOfNewVM says where a new VM will not be what its manifest suggests. It is for both halves
// of a replacement, since core shows only the warnings of the first, and so goes by the manifest alone.
func warnOfNewVM(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	config := p.Config
	if !config.TemplateID.IsKnown() {
		warnOfCutName(p.Diagnostics, config, config.OSType.Get())
		return nil
	}
	source, err := e.Templates.Get(ctx, config.TemplateID.Get())
	if err != nil {
		return unlessUnseen(err)
	}
	warnOfCutName(p.Diagnostics, config, config.OSType.Or(client.Value(source.OSType)))
	if config.NICs.IsUnknown() || config.KeepOtherNICs.Get() {
		return nil
	}
	nics, err := e.Templates.NICs(ctx, source.ID)
	warnOfDroppedNICs(p, "template", nics)
	return unlessUnseen(err)
}

func warnOfDroppedNICs(p *lifecycle.Plan[Model], origin string, nics []compute.NIC) {
	config := p.Config
	if dropped := without(nicsOf(nics).Keys(), config.NICs.Keys()...); len(dropped) > 0 {
		outcome := "which the nic map lacks, so the VM is made without it"
		if len(config.NICs.Keys()) == 0 {
			outcome = "but the manifest has no nic, so the VM will have no network"
		}
		p.Warnf(attr.NICs, strings.ToUpper(origin[:1])+origin[1:]+"'s NIC will be removed", "The %s of VM %s has %s, %s. "+
			"To keep a NIC, declare it in nic under the same name, or set keep_other_nics = true.",
			origin, config.label("to be made"), schema.Join(dropped), outcome)
	}
}

// checkTemplate returns the settings that a new VM takes from its template.
func checkTemplate(ctx context.Context, e engine, p *lifecycle.Plan[Model]) (Model, error) {
	source, err := template.Known(ctx, e.Templates, p.Diagnostics, attr.TemplateID, p.Planned.TemplateID)
	if source == nil {
		return Model{}, err
	}
	inherited := inheritance(source, p.Planned)
	validateHardware(declared.Overlay(inherited, p.Planned), p.Diagnostics)
	disks, err := e.Templates.Disks(ctx, source.ID)
	if err != nil {
		return inherited, err
	}
	return inherited, checkFirstDisks(ctx, e, p, inherited, disks)
}

// unlessUnseen leaves a template that is gone or hidden to the other checks.
func unlessUnseen(err error) error {
	if client.IsDenied(err) {
		return nil
	}
	return client.UnlessGone(err)
}

// maxComputerName is the length to which the engine cuts the name that it gives Sysprep.
const maxComputerName = 15

func warnOfCutName(d *schema.Diagnostics, config Model, osType string) {
	hostName := config.Initialization.Get().HostName
	name := hostName.Get()
	if name == "" && !hostName.IsUnknown() {
		name = config.Name.Get()
	}
	if isWindows(osType) && config.Initialization.IsKnown() && utf8.RuneCountInString(name) > maxComputerName {
		d.Warnf(schema.At(attr.Initialization, initializationAttr.HostName), "Sysprep will cut the computer's name",
			"Windows in VM %s will be called %q, not %q. VMs whose names begin alike then share that name, "+
				"and in a domain each takes over the account of the one before. Set host_name to at most %d characters.",
			config.label("to be made"), string([]rune(name)[:maxComputerName]), name, maxComputerName)
	}
}
