package model

import "terraform-provider-zvirt/simulator/wire"

type Event struct {
	Object
	Subject       Entity
	User          *Principal
	Code          int64  `api:"code"`
	CorrelationID string `api:"correlation_id,omitempty"`
	Origin        string `api:"origin"`
	Severity      string `api:"severity"`
	Time          string `api:"time"`
}

func (e *Event) Render(*Caller) *wire.Element {
	element := e.Element("event").Fill(e).Set("index", e.ID)
	if v, ok := e.Subject.(*VM); ok {
		element.Add(v.Ref("vm"))
	}
	return element
}
