package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

// VMStatus is the status of a VM.
type VMStatus string

const (
	VMDown          VMStatus = "down"
	VMImageLocked   VMStatus = "image_locked"
	VMWaitForLaunch VMStatus = "wait_for_launch"
	VMPoweringUp    VMStatus = "powering_up"
	VMUp            VMStatus = "up"
	VMPoweringDown  VMStatus = "powering_down"
	VMRebooting     VMStatus = "reboot_in_progress"
	VMPaused        VMStatus = "paused"
	VMMigrating     VMStatus = "migrating"
	VMSaving        VMStatus = "saving_state"
	VMSuspended     VMStatus = "suspended"
	VMRestoring     VMStatus = "restoring_state"
)

var statusLabels = map[VMStatus]string{
	VMDown: "Down", VMImageLocked: "Image Locked", VMWaitForLaunch: "Wait for Launch", VMPoweringUp: "Powering Up", VMUp: "Up",
	VMPoweringDown: "Powering Down", VMRebooting: "Reboot in Progress", VMPaused: "Paused", VMMigrating: "Migrating",
	VMSaving: "Saving State", VMSuspended: "Suspended", VMRestoring: "Restoring State",
}

type VM struct {
	Machine
	Next               *Settings
	Template, Original *Template
	Pool               *Pool
	Payload            *Payload
	Tags               []*Tag
	Snapshots          []*Snapshot // the first is the active one
	Fittings

	Status      VMStatus
	Busy        error // what others are told while a task holds the VM's lock
	Creating    bool  // its name is locked
	Transition  int   // counts changes of course, which cancel the steps still due
	Run         Run
	Stopped     string
	StopReason  *string // from the last shutdown or stop that stored one, which may be empty; nil from the next launch
	Initialized bool
	InitRuns    []InitializationRun
	LastReport  []ReportedDevice // of the agent, before the VM last went down
}

// Run is what lasts from a start to the next power-off.
type Run struct {
	Host      *Host
	Started   string
	UpSince   time.Time
	CDROM     string
	Modules   []int64 // hot-plugged memory
	Once      bool
	BootOrder []string
}

func (v *VM) Parents() []Entity { return []Entity{v.Cluster} }

func (v *VM) Is(statuses ...VMStatus) bool { return slices.Contains(statuses, v.Status) }

// NeedStatus refuses an operation in any status but those given.
func (v *VM) NeedStatus(statuses ...VMStatus) error {
	return fault.When(!v.Is(statuses...), fault.Conflict("Cannot ^ because the VM is in %s status.", statusLabels[v.Status]))
}

// CheckLockShared is the refusal of a command that shares the VM's lock with the making of a template.
func (v *VM) CheckLockShared() error {
	return fault.When(!errors.Is(v.Busy, fault.ErrMakingTemplate), v.Busy)
}

func (v *VM) Render(c *Caller) *wire.Element { return c.RenderVM(v, &v.Config) }

// RenderVM shows a VM with the current settings, or with staged or saved ones.
func (c *Caller) RenderVM(v *VM, s *Settings) *wire.Element {
	e := c.renderMachine(&v.Machine, s, "cdroms", "diskattachments", "nics", "permissions", "reporteddevices", "snapshots", "tags",
		"affinitylabels", "graphicsconsoles", "hostdevices", "numanodes", "watchdogs").
		Add(v.Actions("migrate", "reboot", "shutdown", "start", "stop", "suspend")).
		Set("next_run_configuration_exists", strconv.FormatBool(v.Next != nil)).Set("numa_tune_mode", "interleave").
		Set("status", string(v.Status)).Set("stop_time", v.Stopped).Add(v.Original.Ref("original_template"), v.Template.Ref("template"))
	e.Add(RefTo("vm_pool", v.Pool))
	if v.StopReason != nil {
		e.Set("stop_reason", *v.StopReason)
	}
	if v.Run.Host != nil {
		e.Set("run_once", strconv.FormatBool(v.Run.Once)).Set("start_time", v.Run.Started).Add(v.Run.Host.Ref("host"))
	}
	if v.Run.BootOrder != nil && s == &v.Config {
		e.Remove("os/boot").At("os/boot/devices").Children = texts("device", v.Run.BootOrder)
	}
	if c.AllContent {
		ovf := fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>`+
			`<ovf:Envelope ovf:version="4.4.0.0"><Content><Name>%s</Name></Content></ovf:Envelope>`, v.Name)
		e.Set("initialization/configuration/data", ovf).Set("initialization/configuration/type", "ovf")
	}
	if c.Filtered {
		e.Remove("host", "placement_policy")
	}
	return e
}

func NewVM(id, name string, t *Template, cl *Cluster) *VM {
	now := Timestamp(time.Now())
	v := &VM{Template: t, Original: t, Status: VMDown, Stopped: now}
	v.Machine = Machine{Object: NewObject("vms", id, name), kind: "vm", Cluster: cl, Created: now}
	v.Snapshots = []*Snapshot{NewActiveSnapshot(v, "")}
	return v
}

// MoveTo puts a VM on a host, or on none.
func (v *VM) MoveTo(h *Host) {
	if v.Run.Host != nil {
		delete(v.Run.Host.VMs, v.ID)
	}
	if v.Run.Host = h; h != nil {
		h.VMs.Add(v)
	}
}

const maxPCISlots = 26

// CheckSlots refuses more PCI devices than a VM has room for.
func (v *VM) CheckSlots(s *Settings, added int) error {
	virtioDisks := pick.All(v.Attachments, func(a *Attachment) bool { return a.Interface == "virtio" })
	used := added + int(s.Monitors) + len(v.NICs) + len(virtioDisks)
	used += len(pick.All([]bool{s.Ballooning, s.VirtioSCSI, s.SoundCard}, func(present bool) bool { return present }))
	return fault.When(used > maxPCISlots, fault.Conflict("~ Maximum PCI devices exceeded."))
}
