package compute

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// mergePayload returns the request's payload, or old if it has no word on that. An empty list clears it.
func mergePayload(c *rest.Call, old *model.Payload) (*model.Payload, error) {
	if !c.Body.Has("payloads/payload") {
		if c.Body.Has("payloads") {
			return nil, nil
		}
		return old, nil
	}
	payload := &model.Payload{}
	return payload, rest.Merge(c.Body.Find("payloads/payload"), payload)
}

// showWithPayload answers with one VM. A list has no payloads, and only administrators see them.
func showWithPayload(c *rest.Call, v *model.VM, s *model.Settings) error {
	e := c.RenderVM(v, s)
	if v.Payload != nil && c.Admin {
		e.At("payloads/payload").Fill(v.Payload)
	}
	return c.OK(e)
}
