package engine

import (
	"context"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// These are the names of the core that users of an engine need, so that they import this package alone.
type (
	AttachmentSettings = model.AttachmentSettings
	Content            = model.Content
	DiskSettings       = model.DiskSettings
	Guest              = model.Guest
	Initialization     = model.Initialization
	InitializationRun  = model.InitializationRun
	Inventory          = model.Inventory
	Mechanism          = model.Mechanism
	NICConfiguration   = model.NICConfiguration
	NICSettings        = model.NICSettings
	Payload            = model.Payload
	PayloadFile        = model.PayloadFile
	PowerEvent         = model.PowerEvent
	PowerKind          = model.PowerKind
	Property           = model.Property
	Report             = model.Report
	SDN                = model.SDN
	Settings           = model.Settings

	Reply = rest.Reply
	Task  = rest.Task
)

// Where the services are.
const (
	APIPath   = model.APIPath
	ImagePath = model.ImagePath
)

// The accounts that can sign in.
const (
	AdminUsername   = model.AdminUsername
	LimitedUsername = model.LimitedUsername
	RealmUsername   = model.RealmUsername
)

// The kinds of power events.
const (
	Start    = model.Start
	Shutdown = model.Shutdown
	HardStop = model.HardStop
	Reboot   = model.Reboot
	Suspend  = model.Suspend
	Migrate  = model.Migrate
	Up       = model.Up
	Down     = model.Down
)

// The ways in which initialization reaches a guest.
const (
	CloudInit = model.CloudInit
	Sysprep   = model.Sysprep
	Ignition  = model.Ignition
)

// IDs are those of the objects that an engine starts with.
var IDs = model.IDs

// WithTask attaches task to the context of a request.
func WithTask(ctx context.Context, task *Task) context.Context { return rest.WithTask(ctx, task) }
