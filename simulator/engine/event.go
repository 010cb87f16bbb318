package engine

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

type event struct {
	object
	subject       entity
	user          *principal
	Code          int64  `api:"code"`
	CorrelationID string `api:"correlation_id,omitempty"`
	Origin        string `api:"origin"`
	Severity      string `api:"severity"`
	Time          string `api:"time"`
}

var eventFields = search.Fields[*event]{
	"correlation_id": one(func(e *event) string { return e.CorrelationID }),
	"severity":       one(func(e *event) string { return e.Severity }),
	"type":           one(func(e *event) string { return strconv.FormatInt(e.Code, 10) }),
	"message":        one(func(e *event) string { return e.Description }),
	"vm.id":          one(func(e *event) string { return e.subject.base().id }),
	"vm.name":        one(func(e *event) string { return e.subject.base().Name }),
}

func (e *event) render(*call) *wire.Element {
	element := e.element("event").Fill(e).Set("index", e.id)
	if v, ok := e.subject.(*vm); ok {
		element.Add(v.ref("vm"))
	}
	return element
}

// note logs an event. Its text may take the subject's name, as %s.
func (c *call) note(code int64, subject entity, text string) {
	e := &event{
		object: newObject("events", strconv.Itoa(len(c.events)+1), ""), subject: subject, user: c.user,
		Code: code, CorrelationID: c.correlationID, Origin: "oVirt", Severity: "normal", Time: timestamp(time.Now()),
	}
	e.Description = strings.NewReplacer("%%", "%", "%s", subject.base().Name).Replace(text)
	c.events = append(c.events, e)
}

func (c *call) warn(code int64, subject entity, text string) {
	c.note(code, subject, text)
	c.events[len(c.events)-1].Severity = "warning"
}

// alert logs the event that is the only trace of a failure in the background.
func (c *call) alert(code int64, subject entity, text string) {
	c.note(code, subject, text)
	c.events[len(c.events)-1].Severity = "error"
}

func (c *call) listEvents() error {
	from, _ := strconv.Atoi(c.query.Get("from"))
	events := slices.Clone(c.events[min(max(from, 0), len(c.events)):])
	slices.Reverse(events)
	return showFound(c, "events", events, eventFields)
}

// verbatim protects text that goes into that of an event.
func verbatim(text string) string { return strings.ReplaceAll(text, "%", "%%") }
