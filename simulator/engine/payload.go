package engine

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

// mergePayload returns the request's payload, or old if it has no word on that. An empty list clears it.
func (c *call) mergePayload(old *Payload) (*Payload, error) {
	if !c.body.Has("payloads/payload") {
		if c.body.Has("payloads") {
			return nil, nil
		}
		return old, nil
	}
	payload := &Payload{}
	return payload, merge(c.body.Find("payloads/payload"), payload)
}

// showWithPayload answers with one VM. A list has no payloads, and only administrators see them.
func (c *call) showWithPayload(v *vm, s *Settings) error {
	e := c.renderVM(v, s)
	if v.payload != nil && c.admin {
		e.At("payloads/payload").Fill(v.payload)
	}
	return c.ok(e)
}
