package vm

import (
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// refuseEmptyVersions wants a value for each version that changes. Under ignore_changes, an unchanged one comes without.
func refuseEmptyVersions(p *lifecycle.Plan[Model]) {
	prior, config, path := p.Prior.Initialization.Get(), p.Config.Initialization.Get(), schema.At(attr.Initialization)
	if config.PasswordVersion.IsKnown() && config.PasswordVersion != prior.PasswordVersion && config.PasswordWO.IsNull() {
		p.Errorf(path.At(initializationAttr.PasswordVersion), contradiction, "password_wo_version needs password_wo.")
	}
	if config.ScriptVersion.IsKnown() && config.ScriptVersion != prior.ScriptVersion && config.ScriptWO.IsNull() {
		p.Errorf(path.At(initializationAttr.ScriptVersion), contradiction, "custom_script_wo_version needs custom_script_wo.")
	}
}

// planScript takes out of the state a script that an import has found, once the manifest has it as write-only.
func planScript(p *lifecycle.Plan[Model]) {
	i := p.Planned.Initialization.Get()
	if i.ScriptVersion.IsNull() || i.CustomScript.IsNull() || !p.Config.Initialization.Get().CustomScript.IsNull() {
		return
	}
	if i.CustomScript = (schema.String{}); i.ScriptVersion.IsUnknown() {
		i.CustomScript.SetUnknown()
	}
	p.Planned.Initialization = schema.Known(i)
}

// doubtScript has the next plan send the write-only script of an adopted VM, which may have its template's instead.
func doubtScript(m *Model, r *lifecycle.Read[Model]) {
	i := m.Initialization.Get()
	if m.memo.ScriptInDoubt = i.ScriptVersion.IsKnown() && r.Adopting; r.Prior.memo.ScriptInDoubt && i.ScriptVersion.IsKnown() {
		i.ScriptVersion = schema.Int{}
		m.Initialization = schema.Known(i)
	}
}
