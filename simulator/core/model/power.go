package model

import "time"

// PowerKind is what happened to a VM's power.
type PowerKind string

// Up and Down are statuses reached. The others are requests that were accepted.
const (
	Start    PowerKind = "start"
	Shutdown PowerKind = "shutdown"
	HardStop PowerKind = "hard stop" // a stop, or a shutdown outside the status up
	Reboot   PowerKind = "reboot"
	Suspend  PowerKind = "suspend"
	Migrate  PowerKind = "migrate"
	Up       PowerKind = "up"
	Down     PowerKind = "down"
)

// PowerEvent is an entry of the power history.
type PowerEvent struct {
	VMID, VMName string
	Kind         PowerKind
	Time         time.Time
}

func (st *Store) RecordPower(v *VM, kind PowerKind) {
	st.PowerHistory = append(st.PowerHistory, PowerEvent{v.ID, v.Name, kind, time.Now()})
}
