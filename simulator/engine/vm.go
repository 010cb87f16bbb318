package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

// status is that of a VM.
type status string

const (
	down          status = "down"
	imageLocked   status = "image_locked"
	waitForLaunch status = "wait_for_launch"
	poweringUp    status = "powering_up"
	up            status = "up"
	poweringDown  status = "powering_down"
	rebooting     status = "reboot_in_progress"
	paused        status = "paused"
	migrating     status = "migrating"
	saving        status = "saving_state"
	suspended     status = "suspended"
	restoring     status = "restoring_state"
)

var statusLabels = map[status]string{
	down: "Down", imageLocked: "Image Locked", waitForLaunch: "Wait for Launch", poweringUp: "Powering Up", up: "Up",
	poweringDown: "Powering Down", rebooting: "Reboot in Progress", paused: "Paused", migrating: "Migrating",
	saving: "Saving State", suspended: "Suspended", restoring: "Restoring State",
}

type vm struct {
	machine
	next               *Settings
	template, original *template
	payload            *Payload
	tags               []*tag
	snapshots          []*snapshot // the first is the active one

	status      status
	busy        error // what others are told while a task holds the VM's lock
	creating    bool  // its name is locked
	transition  int   // counts changes of course, which cancel the steps still due
	run         run
	stopped     string
	initialized bool
	initRuns    []InitializationRun
}

// run is what lasts from a start to the next power-off.
type run struct {
	host      *host
	started   string
	upSince   time.Time
	cdrom     string
	modules   []int64 // hot-plugged memory
	once      bool
	bootOrder []string
}

var vmFields = searchable(search.Fields[*vm]{
	"id":                     idField[*vm],
	"status":                 one(func(v *vm) string { return string(v.status) }),
	"cluster":                one(func(v *vm) string { return v.cluster.Name }),
	"datacenter":             one(func(v *vm) string { return v.cluster.dataCenter.Name }),
	"template.name":          one(func(v *vm) string { return v.template.Name }),
	"next_run_config_exists": one(func(v *vm) string { return strconv.FormatBool(v.next != nil) }),
	"tag":                    func(v *vm) []string { return namesOf(withAncestors(v.tags)) },
	"host": func(v *vm) []string {
		if v.run.host == nil {
			return nil
		}
		return []string{v.run.host.Name}
	},
})

func (v *vm) parents() []entity { return []entity{v.cluster} }

func (v *vm) is(statuses ...status) bool { return slices.Contains(statuses, v.status) }

// needStatus refuses an operation in any status but those given.
func (v *vm) needStatus(statuses ...status) error {
	return when(!v.is(statuses...), conflict("Cannot ^ because the VM is in %s status.", statusLabels[v.status]))
}

// checkLockShared is the refusal of a command that shares the VM's lock with the making of a template.
func (v *vm) checkLockShared() error { return when(!errors.Is(v.busy, errMakingTemplate), v.busy) }

// hold keeps the VM's lock for one step, which ends with finish.
func (c *call) hold(v *vm, refusal error, finish func()) {
	v.busy = refusal
	c.later(func() {
		v.busy = nil
		finish()
	})
}

func (v *vm) render(c *call) *wire.Element { return c.renderVM(v, &v.config) }

func (c *call) renderVM(v *vm, s *Settings) *wire.Element {
	e := c.renderMachine(&v.machine, s, "cdroms", "diskattachments", "nics", "permissions", "reporteddevices", "snapshots", "tags").
		Add(v.actions("migrate", "reboot", "shutdown", "start", "stop", "suspend")).
		Set("next_run_configuration_exists", strconv.FormatBool(v.next != nil)).Set("numa_tune_mode", "interleave").
		Set("status", string(v.status)).Set("stop_time", v.stopped).Add(v.original.ref("original_template"), v.template.ref("template"))
	if v.run.host != nil {
		e.Set("run_once", strconv.FormatBool(v.run.once)).Set("start_time", v.run.started).Add(v.run.host.ref("host"))
	}
	if v.run.bootOrder != nil && s == &v.config {
		e.Remove("os/boot").At("os/boot/devices").Children = texts("device", v.run.bootOrder)
	}
	if c.allContent() {
		ovf := fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?><ovf:Envelope ovf:version="4.4.0.0"><Content><Name>%s</Name></Content></ovf:Envelope>`, v.Name)
		e.Set("initialization/configuration/data", ovf).Set("initialization/configuration/type", "ovf")
	}
	if c.filtered {
		e.Remove("host", "placement_policy")
	}
	return e
}

func texts(name string, values []string) []*wire.Element {
	elements := make([]*wire.Element, len(values))
	for i, value := range values {
		elements[i] = &wire.Element{Name: name, Text: value}
	}
	return elements
}

func (c *call) showVM(v *vm) error {
	if c.option("next_run") && v.next != nil {
		return c.showWithPayload(v, v.next)
	}
	return c.showWithPayload(v, &v.config)
}

// command runs a handler that reaches the engine's command even if the VM is missing or hidden.
func (e *Engine) command(needed permit, handle func(*call, *vm) error) handler {
	return ifMissing(0, &e.vms, func(string) error { return invalid("~ VM is not found.") }, func(c *call) error {
		if err := c.need(needed, e.vms[c.ids[0]]); err != nil {
			return cmp.Or(c.mayQuery(), err)
		}
		return on(&e.vms, needed, handle)(c)
	})
}
