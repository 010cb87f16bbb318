package rest

import (
	"net/http"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/wire"
)

type reply struct {
	status  int
	element *wire.Element
	text    string
	html    bool // the text is the page of the application server
}

// OK answers 200.
func (c *Call) OK(element *wire.Element) error {
	c.reply = reply{status: http.StatusOK, element: element}
	return nil
}

// Created answers 201.
func (c *Call) Created(element *wire.Element) error {
	c.reply = reply{status: http.StatusCreated, element: element}
	return nil
}

// NoContent answers 204.
func (c *Call) NoContent() error {
	c.reply = reply{status: http.StatusNoContent}
	return nil
}

// Accepted answers a create whose storage tasks are still running.
func (c *Call) Accepted(element *wire.Element) error {
	c.reply = reply{status: http.StatusAccepted, element: element.Set("creation_status", "pending")}
	return nil
}

// Complete answers an action or a removal, finished or not.
func (c *Call) Complete() error {
	action := wire.New("action")
	if c.job != nil {
		action.Add(c.job.Ref("job"))
	}
	return c.OK(action.Set("status", "complete"))
}

// Unfinished answers an action whose storage tasks are still running.
func (c *Call) Unfinished() error {
	c.reply = reply{status: http.StatusAccepted, element: wire.New("action", c.job.Ref("job")).Set("status", "pending")}
	return nil
}

func faultReply(f *fault.Fault, r route) reply {
	switch f.Reason {
	case fault.SyntaxReason:
		usage := wire.New("fault").Set("detail", "For correct usage, see: /ovirt-engine/apidoc ("+f.Detail+")")
		return reply{status: f.Status, element: usage.Set("reason", f.Reason)}
	case "":
		return reply{status: f.Status, text: f.Detail}
	}
	element := wire.New("fault")
	if detail := f.Text(r.Operation); detail != "" {
		element.Set("detail", detail)
	}
	element.Set("reason", f.Reason)
	if r.root == "action" && f.Template != "" {
		element = wire.New("action", element).Set("status", "failed")
	}
	return reply{status: f.Status, element: element}
}
