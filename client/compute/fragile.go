package compute

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

// The engine keeps staged settings and snapshots as OVF documents, from which a VM does not come back whole.
// It reads one when it applies staged settings, stages more over them, undoes a stateless run, or makes a
// template from a snapshot.

// PasswordSetting is the one fragile setting that cannot be read, and so cannot be mended.
const PasswordSetting = "password"

// defaultNetworkProtocol is what cloud-init gets where none is stored.
const defaultNetworkProtocol = "openstack_metadata"

// Payloads are files that a VM gets on a CD or a floppy. They are only ever sent back as they came.
type Payloads struct {
	XML string `xml:",innerxml"`
}

// garble is what an OVF does to a text in an initialization.
var garble = strings.NewReplacer("\n", "&#10;", `\n`, "\n", "\t", " ", "\r", " ").Replace

// LooksGarbled reports whether a text seems to have had several lines before it went through an OVF.
func LooksGarbled(text string) bool {
	return strings.Contains(text, "&#10;") && !strings.Contains(text, "\n")
}

// absentFromOVF pairs the fields that an OVF has no place for with their names.
func (i *Initialization) absentFromOVF() map[string]**string {
	return map[string]**string{
		"user_name": &i.UserName, "org_name": &i.OrgName, "active_directory_ou": &i.ActiveDirectoryOU,
		"input_locale": &i.InputLocale, "ui_language": &i.UILanguage, "system_locale": &i.SystemLocale,
		"user_locale": &i.UserLocale, "cloud_init_network_protocol": &i.NetworkProtocol,
	}
}

// garbledByOVF does the same for the fields that can hold several lines.
func (i *Initialization) garbledByOVF() map[string]**string {
	return map[string]**string{"custom_script": &i.CustomScript, "authorized_ssh_keys": &i.AuthorizedSSHKeys}
}

// Fragile names the settings that would not come back from an OVF as they are now.
func (s Settings) Fragile() []string {
	var names []string
	note := func(name string, fragile bool) {
		if fragile {
			names = append(names, name)
		}
	}
	initialization := client.Value(s.Initialization)
	for name, field := range initialization.absentFromOVF() {
		note(name, client.Value(*field) != "" && client.Value(*field) != defaultNetworkProtocol)
	}
	for name, field := range initialization.garbledByOVF() {
		note(name, garble(client.Value(*field)) != client.Value(*field))
	}
	note(PasswordSetting, s.HasPassword())
	note("cpu_shares", client.Value(s.CPUShares) != 0)
	note("payloads", s.hasPayloads())
	slices.Sort(names)
	return names
}

// AbsentFromSnapshots names the settings that Templates.Mend has to take from the VM itself.
func (s Settings) AbsentFromSnapshots() []string {
	absent := new(Initialization).absentFromOVF()
	return slices.DeleteFunc(s.Fragile(), func(name string) bool { return absent[name] == nil && name != "cpu_shares" })
}

// NeedsDownToMend reports whether a fragile setting is one that a running VM does not take.
func NeedsDownToMend(name string) bool { return name == "cpu_shares" || name == "payloads" }

// HasPassword reports whether the initialization holds a password.
func (s Settings) HasPassword() bool {
	return client.Value(client.Value(s.Initialization).Password) != ""
}

func (s Settings) hasPayloads() bool { return strings.TrimSpace(client.Value(s.Payloads).XML) != "" }

// Repeated returns what a request must hold to put back the fragile settings that a running VM takes.
func (s Settings) Repeated() (repeated Settings) {
	if initialization := client.Value(s.Initialization); !initialization.IsBlank() {
		initialization.Password = nil
		repeated.Initialization = &initialization
	}
	if strings.Contains(client.Value(s.Comment), "\r") {
		repeated.Comment = s.Comment
	}
	return repeated
}

// Mend gives a VM back the fragile settings that it had before, but for the password.
// It does not look first, since the engine's own update may not show yet.
func (c VMs) Mend(ctx context.Context, id string, before Settings, isDown bool) error {
	change := before.Repeated()
	if isDown && client.Value(before.CPUShares) != 0 {
		change.CPUShares = before.CPUShares
	}
	if isDown && before.hasPayloads() {
		change.Payloads = before.Payloads
	}
	if change == (Settings{}) {
		return nil
	}
	return client.Update(ctx, c, client.Path("vms", id), nil, &VM{Settings: change})
}

// Mend repairs a template made from a snapshot. What the snapshot lacks comes from the VM as it is now.
func (c Templates) Mend(ctx context.Context, template *Template, source Settings) error {
	change := template.repairsFrom(source)
	if change == (Settings{}) {
		return nil
	}
	if err := c.Update(ctx, template.ID, Template{Settings: change}); err != nil {
		return err
	}
	return c.Confirm(ctx, client.Showing(c, client.Path("templates", template.ID), nil, &Template{Settings: change}))
}

// repairsFrom returns the change that mends settings which came from a snapshot of source.
func (s Settings) repairsFrom(source Settings) (change Settings) {
	if client.Value(source.CPUShares) != 0 && client.Value(s.CPUShares) == 0 {
		change.CPUShares = source.CPUShares
	}
	if damaged := s.Initialization; damaged != nil {
		if mended := damaged.mendedFrom(client.Value(source.Initialization)); !mended.IsHeldBy(damaged) {
			change.Initialization = &mended
		}
	}
	return change
}

func (i Initialization) mendedFrom(present Initialization) Initialization {
	i.Password = nil
	for name, field := range i.absentFromOVF() {
		*field = cmp.Or(*field, *present.absentFromOVF()[name])
	}
	for name, field := range i.garbledByOVF() {
		switch damaged, whole := client.Value(*field), *present.garbledByOVF()[name]; {
		case damaged == garble(client.Value(whole)):
			*field = whole
		case strings.Contains(damaged, "&#10;"): // it was edited after the snapshot, whose tabs stay lost
			*field = new(strings.NewReplacer("&#10;", "\n", "\n", `\n`).Replace(damaged))
		}
	}
	return i
}
