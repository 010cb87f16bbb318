package provision

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

var agentTypes = strings.Fields("amt_ws apc apc_snmp bladecenter cisco_ucs drac5 drac7 eps hpblade ilo ilo2 ilo3 ilo4 ilo_ssh " +
	"ipmilan redfish rsa rsb wti")

func agentsOf(h *model.Host) []*model.FenceAgent { return h.Agents }

func addAgent(c *rest.Call, h *model.Host) error {
	agent := &model.FenceAgent{Object: model.NewObject(h.Path()+"/fenceagents", "", "")}
	if err := cmp.Or(c.Require("Agent", "address", "order", "type", "username", "password"), rest.Merge(c.Body, agent)); err != nil {
		return err
	}
	if !slices.Contains(agentTypes, agent.Type) {
		return fault.Conflict("~ Selected Power Management Agent is not supported.")
	}
	h.Agents = append(h.Agents, agent)
	return c.Created(agent.Render(c.Caller))
}

// removeAgent leaves power management on, even without an agent.
func removeAgent(c *rest.Call, h *model.Host, agent *model.FenceAgent) error {
	h.Agents = pick.Without(h.Agents, agent)
	return c.Complete()
}
