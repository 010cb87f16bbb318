package site

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// FenceAgent is a device that can cut a host's power.
type FenceAgent struct {
	XMLName  xml.Name `xml:"agent"`
	ID       string   `xml:"id,attr,omitempty"`
	Type     string   `xml:"type"`
	Address  string   `xml:"address"`
	Username string   `xml:"username"`
	// Password is never read.
	Password string `xml:"password,omitempty"`
	Order    int64  `xml:"order"`
	// Port is also shown among the Options.
	Port    *int64   `xml:"port"`
	Options []Option `xml:"options>option"`
}

// Option is a setting of a fence agent or a bond.
type Option struct {
	Name  string `xml:"name"`
	Value string `xml:"value"`
}

// FenceAgents lists a host's agents. Their ids last only until the host is next updated.
func (c Hosts) FenceAgents(ctx context.Context, hostID string) ([]FenceAgent, error) {
	return client.List[FenceAgent](ctx, c, client.Path("hosts", hostID, "fenceagents"), nil)
}

// ReplaceFenceAgents adds the new agents before it removes the old, so that the host can be fenced throughout.
func (c Hosts) ReplaceFenceAgents(ctx context.Context, hostID string, agents []FenceAgent) error {
	old, err := c.FenceAgents(ctx, hostID)
	if err != nil {
		return err
	}
	for i, agent := range agents {
		err := client.Post(ctx, c, client.Path("hosts", hostID, "fenceagents"), agent, func(ctx context.Context) (bool, error) {
			now, err := c.FenceAgents(ctx, hostID)
			return len(now) > len(old)+i, err
		})
		if err != nil {
			return err
		}
	}
	for _, agent := range old {
		if err := client.Remove(ctx, c, client.Path("hosts", hostID, "fenceagents", agent.ID)); err != nil {
			return err
		}
	}
	return nil
}
