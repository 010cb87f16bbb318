package cases

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Cost is what a change takes on a running VM.
type Cost int

// The costs.
const (
	Live     Cost = iota
	Restart       // or staging, under "defer"
	Downtime      // a restart that cannot be staged
	PowerOff
	PowerOn
	Replacement
)

// Restarts reports whether the change restarts a running VM under the policy "auto".
func (c Cost) Restarts() bool { return c == Restart || c == Downtime }

// Change edits one attribute of a VM. Its texts can also use OWN_NAME, OWN_MAC, OWN_DISK and OWN_ALIAS,
// the alias of that spare disk, which [Change.For] fills in.
type Change struct {
	Attribute, Variant string
	// Before and After overrule the VM's usual lines.
	Before, After string
	Cost          Cost
	// Shows holds with After, and Running too if the VM runs.
	Shows, Running Facts
	// Removed holds once the attribute is taken out of After. Nil means that Shows still does.
	Removed Facts
	// Administrator marks a change that a user with only user roles may not make.
	Administrator bool
	// Alone marks a change that rules out the values of other attributes.
	Alone bool
}

// Changes returns all changes.
func Changes() []Change { return slices.Concat(Settings, Variants) }

// Name tells the change from all others.
func (c Change) Name() string { return strings.TrimSuffix(c.Attribute+"-"+c.Variant, "-") }

// Text is all of the change's HCL.
func (c Change) Text() string { return Lines(c.Before, c.After) }

// GoesWith reports whether a stopped VM can take both changes at once.
func (c Change) GoesWith(other Change) bool {
	isPlain := func(c Change) bool { return !c.Alone && (c.Cost == Live || c.Cost == Restart) }
	theirs := append(namesIn(other.Before), namesIn(other.After)...)
	return isPlain(c) && isPlain(other) && !slices.ContainsFunc(append(namesIn(c.Before), namesIn(c.After)...),
		func(name string) bool { return slices.Contains(theirs, name) })
}

// For returns the change for the VM that is called local.prefix and name.
func (c Change) For(prefix, name string) Change {
	hash, spare := sha256.Sum256([]byte(prefix+name)), "spare_"+strings.ReplaceAll(name, "-", "_")
	fill := strings.NewReplacer("OWN_NAME", prefix+name, "OWN_DISK", "local."+spare, "OWN_ALIAS", prefix+spare,
		"OWN_MAC", fmt.Sprintf("02:00:%02x:%02x:%02x:%02x", hash[0], hash[1], hash[2], hash[3])).Replace
	c.Before, c.After = fill(c.Before), fill(c.After)
	for _, facts := range []*Facts{&c.Shows, &c.Running, &c.Removed} {
		if *facts != nil {
			filled := Facts{}
			for path, value := range *facts {
				filled[fill(path)] = fill(value)
			}
			*facts = filled
		}
	}
	return c
}

// UsualLines are those of a VM that is called local.prefix and name, with one NIC.
func UsualLines(name string) string {
	return Lines(`name = "${local.prefix}`+name+`"`, `cluster_id = local.cluster`, `template_id = local.linux`,
		`nic = { nic1 = { vnic_profile_id = local.profile } }`)
}

// Assumption is a setting that the changes start from. A VM needs Line unless its template shows Value at Path.
type Assumption struct{ Line, Path, Value string }

// Assumptions describe the simulator's template linux.
var Assumptions = []Assumption{
	{`memory = local.GiB`, "memory", "1073741824"},
	{`maximum_memory = 4 * local.GiB`, "memory_policy/max", "4294967296"},
	{`guaranteed_memory = local.GiB`, "memory_policy/guaranteed", "1073741824"},
	{`memory_ballooning = true`, "memory_policy/ballooning", "true"},
	{`cpu_sockets = 1`, "cpu/topology/sockets", "1"},
	{`cpu_cores = 1`, "cpu/topology/cores", "1"},
	{`cpu_threads = 1`, "cpu/topology/threads", "1"},
	{`io_threads = 1`, "io/threads", "1"},
	{`vm_type = "server"`, "type", "server"},
	{`time_zone = "Etc/GMT"`, "time_zone/name", "Etc/GMT"},
	{`boot_order = ["hd"]`, "os/boot/devices/device", "hd"},
	{`serial_console = false`, "console/enabled", "false"},
	{`high_availability = false`, "high_availability/enabled", "false"},
	{`resume_behaviour = "auto_resume"`, "storage_error_resume_behaviour", "auto_resume"},
	{`delete_protected = false`, "delete_protected", "false"},
}
