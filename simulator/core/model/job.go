package model

import "terraform-provider-zvirt/simulator/wire"

type Job struct {
	Object
	CorrelationID string
	Owner         *Principal
	Status        string `api:"status"`
	StartTime     string `api:"start_time"`
	EndTime       string `api:"end_time,omitempty"`
	AutoCleared   bool   `api:"auto_cleared"`
	External      bool   `api:"external"`
}

func (j *Job) Render(*Caller) *wire.Element {
	return j.Element("job").Fill(j).Add(j.Owner.Ref("owner"))
}
