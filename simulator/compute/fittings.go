package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

func watchdogsOf(v *model.VM) []*model.Watchdog     { return v.Watchdogs }
func numaNodesOf(v *model.VM) []*model.NUMANode     { return v.NUMANodes }
func hostDevicesOf(v *model.VM) []*model.HostDevice { return v.HostDevices }

func mergeWatchdog(c *rest.Call, w model.Watchdog) (model.Watchdog, error) {
	err := rest.Merge(c.Body, &w)
	return w, cmp.Or(err, fault.When(w.Model == "diag288",
		fault.Invalid("~ Selected watchdog model is not supported by the operating system.")))
}

func addWatchdog(c *rest.Call, v *model.VM) error {
	w, err := mergeWatchdog(c, model.Watchdog{Object: model.NewObject(v.Path()+"/watchdogs", "", "")})
	if err := cmp.Or(c.Require("Watchdog", "action", "model"), err,
		fault.When(len(v.Watchdogs) > 0, fault.Conflict("watchdog already exists"))); err != nil {
		return err
	}
	v.Watchdogs = []*model.Watchdog{&w}
	return c.Created(w.Render(c.Caller))
}

func updateWatchdog(c *rest.Call, _ *model.VM, w *model.Watchdog) error {
	return rest.Update(func(c *rest.Call, w *model.Watchdog) (model.Watchdog, error) { return mergeWatchdog(c, *w) })(c, w)
}

func removeWatchdog(c *rest.Call, v *model.VM, _ *model.Watchdog) error {
	v.Watchdogs = nil
	return c.Complete()
}

// addConsole leaves the video card as it is, so SPICE on a VM that had VNC breaks it. Here that is refused outright.
func addConsole(c *rest.Call, v *model.VM) error {
	protocol := c.Body.Get("protocol")
	if err := cmp.Or(c.Require("GraphicsConsole", "protocol"),
		fault.When(model.ByName(v.Consoles(), protocol) != nil, fault.Invalid("~ Only one graphics device of a given type is allowed.")),
		fault.When(protocol != "vnc", fault.Invalid("~ Selected display type is not supported by the operating system.")),
	); err != nil {
		return err
	}
	v.Config.DisplayType, v.Config.AlsoVNC = cmp.Or(v.Config.DisplayType, protocol), v.Config.DisplayType != ""
	return c.Created(model.ByName(v.Consoles(), protocol).Render(c.Caller))
}

func removeConsole(c *rest.Call, v *model.VM, console *model.Console) error {
	left := pick.All(model.NamesOf(v.Consoles()), func(protocol string) bool { return protocol != console.Name })
	v.Config.DisplayType, v.Config.AlsoVNC = cmp.Or(left...), false
	return c.Complete()
}

func addNUMANode(c *rest.Call, v *model.VM) error {
	node := model.NewNUMANode(v)
	nodes := append(slices.Clone(v.NUMANodes), node)
	if err := rest.Merge(c.Body, node); err != nil {
		return err
	}
	if err := checkNUMANodes(c, nodes, &v.Config); err != nil {
		return err
	}
	v.NUMANodes = nodes
	return c.Created(node.Render(c.Caller))
}

func removeNUMANode(c *rest.Call, v *model.VM, node *model.NUMANode) error {
	nodes := pick.Without(v.NUMANodes, node)
	if err := checkNUMANodes(c, nodes, &v.Config); err != nil {
		return err
	}
	v.NUMANodes = nodes
	return c.Complete()
}

func addHostDevice(c *rest.Call, v *model.VM) error {
	name, hosts := c.Body.Get("name"), v.Config.HostIDs
	if err := cmp.Or(v.NeedStatus(model.VMDown),
		fault.When(len(hosts) == 0, fault.Conflict("~ VM must be pinned to a host.")),
		fault.When(len(hosts) > 1, fault.Conflict("~ VM must be pinned to a single host.")),
	); err != nil {
		return err
	}
	if model.ByName(c.Hosts[hosts[0]].Devices(), name) == nil {
		return fault.Invalid("~ One or more of specified host devices not found.")
	}
	if model.ByName(v.HostDevices, name) == nil {
		v.HostDevices = append(v.HostDevices, model.NewHostDevice(v.Path()+"/hostdevices", name))
	}
	return c.Created(model.ByName(v.HostDevices, name).Render(c.Caller))
}

func removeHostDevice(c *rest.Call, v *model.VM, device *model.HostDevice) error {
	if err := v.NeedStatus(model.VMDown); err != nil {
		return err
	}
	v.HostDevices = pick.Without(v.HostDevices, device)
	return c.Complete()
}
