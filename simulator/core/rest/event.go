package rest

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/search"
)

var eventFields = search.Fields[*model.Event]{
	"correlation_id": One(func(e *model.Event) string { return e.CorrelationID }),
	"severity":       One(func(e *model.Event) string { return e.Severity }),
	"type":           One(func(e *model.Event) string { return strconv.FormatInt(e.Code, 10) }),
	"message":        One(func(e *model.Event) string { return e.Description }),
	"vm.id":          One(func(e *model.Event) string { return e.Subject.Base().ID }),
	"vm.name":        One(func(e *model.Event) string { return e.Subject.Base().Name }),
}

// Note logs an event. Its text may take the subject's name, as %s.
func (c *Call) Note(code int64, subject model.Entity, text string) {
	e := &model.Event{
		Object: model.NewObject("events", strconv.Itoa(len(c.Events)+1), ""), Subject: subject, User: c.User,
		Code: code, CorrelationID: c.correlationID, Origin: "oVirt", Severity: "normal", Time: model.Timestamp(time.Now()),
	}
	e.Description = strings.NewReplacer("%%", "%", "%s", subject.Base().Name).Replace(text)
	c.Events = append(c.Events, e)
}

// Warn is like Note for a warning.
func (c *Call) Warn(code int64, subject model.Entity, text string) {
	c.Note(code, subject, text)
	c.Events[len(c.Events)-1].Severity = "warning"
}

// Alert logs the event that is the only trace of a failure in the background.
func (c *Call) Alert(code int64, subject model.Entity, text string) {
	c.Note(code, subject, text)
	c.Events[len(c.Events)-1].Severity = "error"
}

func (c *Call) listEvents() error {
	from, _ := strconv.Atoi(c.query.Get("from"))
	events := slices.Clone(c.Events[min(max(from, 0), len(c.Events)):])
	slices.Reverse(events)
	return ShowFound(c, "events", events, eventFields)
}

// Verbatim protects text that goes into that of an event.
func Verbatim(text string) string { return strings.ReplaceAll(text, "%", "%%") }

func (c *Call) showEvent() error {
	return ShowChild(c, pick.All(c.Events, func(e *model.Event) bool { return c.Sees(e) }))
}
