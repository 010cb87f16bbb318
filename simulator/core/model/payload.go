package model

// Payload is a CD or a floppy of files that a VM is given. It survives no OVF.
type Payload struct {
	Files    []PayloadFile `api:"files/file"`
	Type     string        `api:"type" enum:"cdrom floppy"`
	VolumeID string        `api:"volume_id,omitempty"`
}

// PayloadFile is a file of a payload.
type PayloadFile struct {
	Name    string `api:"name"`
	Content string `api:"content"`
}
