package site

import (
	"cmp"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// mergeCPUProfile takes a QoS of any type, and ignores a link without an id.
func mergeCPUProfile(c *rest.Call, old *model.CPUProfile) (model.CPUProfile, error) {
	p, qosID := *old, c.Body.Get("qos/@id")
	if qosID != "" {
		p.QoS = c.QoSs[qosID]
	}
	err := rest.Merge(c.Body, &p)
	return p, cmp.Or(err,
		fault.When(p.Name == "" || !model.NameSyntax.MatchString(p.Name),
			fault.Invalid(`Name must be formed of alphanumeric characters, numbers or "-_."`)),
		fault.When(qosID != "" && p.QoS == nil, fault.Invalid("~ QoS element not found.")),
		fault.When(p.Name != old.Name && model.ByName(c.CPUProfilesOf(p.Cluster), p.Name) != nil,
			fault.Invalid("~ Profile name is in use.")),
		fault.When(cmp.Or(c.Body.Get("cluster/@id"), p.Cluster.ID) != p.Cluster.ID, fault.Invalid("~ Cannot change profile.")),
	)
}

func addCPUProfile(c *rest.Call) error {
	cl, err := c.Clusters.Referenced(c.Body.Find("cluster"))
	if err := cmp.Or(c.Require("CpuProfile", "name", "cluster.id"), err, c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	p, err := mergeCPUProfile(c, &model.CPUProfile{Object: model.NewObject("cpuprofiles", "", ""), Cluster: cl})
	if err != nil {
		return err
	}
	return c.Created(c.CPUProfiles.Add(&p).Render(c.Caller))
}

func removeCPUProfile(c *rest.Call, p *model.CPUProfile) error {
	has := func(m *model.Machine) bool {
		return m.Cluster == p.Cluster && cmp.Or(m.Config.CPUProfileID, p.Cluster.CPUProfile.ID) == p.ID
	}
	inUse := func(kind string, users []string) error {
		return fault.When(len(users) > 0, fault.Invalid("~ Several %s (%d) are using this Profile:\n%s\n"+
			" - Please remove it from all %[1]s that are using it and try again.", kind, len(users), strings.Join(users, "\n")))
	}
	others := pick.Without(c.CPUProfilesOf(p.Cluster), p)
	if err := cmp.Or(
		inUse("virtual machines", model.NamesOf(c.VMs.Where(func(v *model.VM) bool { return has(&v.Machine) }))),
		inUse("templates", model.NamesOf(c.Templates.Where(func(t *model.Template) bool { return has(&t.Machine) }))),
		fault.When(len(others) == 0, fault.Invalid("~ Cannot remove last CPU profile in Cluster.")),
	); err != nil {
		return err
	}
	if p.Cluster.CPUProfile == p {
		p.Cluster.CPUProfile = others[0]
	}
	delete(c.CPUProfiles, p.ID)
	return c.Complete()
}
