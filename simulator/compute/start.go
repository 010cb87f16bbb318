package compute

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
	"terraform-provider-zvirt/simulator/storage"
)

// startOptions are the parameters of a start.
type startOptions struct {
	Pause             bool     `api:"pause"`
	UseInitialization bool     `api:"use_initialization"`
	UseCloudInit      *bool    `api:"use_cloud_init"`
	UseSysprep        *bool    `api:"use_sysprep"`
	UseIgnition       *bool    `api:"use_ignition"`
	BootOrder         []string `api:"vm/os/boot/devices/device" enum:"hd cdrom network"`

	once           bool
	rebooting      bool // no quota is checked
	initialization *model.Initialization
}

// mechanism returns how this start initializes the guest, if it does.
func (o *startOptions) mechanism(v *model.VM) (model.Mechanism, error) {
	var forced []model.Mechanism
	declined, own := false, v.Config.OS().InitMechanism()
	flags := map[model.Mechanism]*bool{
		model.CloudInit: o.UseCloudInit, model.Sysprep: o.UseSysprep, model.Ignition: o.UseIgnition,
	}
	for m, flag := range flags {
		if flag != nil && *flag {
			forced = append(forced, m)
		}
		declined = declined || flag != nil
	}
	switch {
	case len(forced) > 1:
		const reason = "Cannot use multiple initialization tags simultaneously when running VM."
		return "", &fault.Fault{Status: http.StatusConflict, Reason: reason}
	case o.initialization == nil:
		return "", nil
	case slices.Contains(forced, own), !declined && (o.UseInitialization || !v.Initialized):
		return own, nil
	}
	return "", nil
}

func startVM(c *rest.Call, v *model.VM) error {
	options := startOptions{once: c.Body.Has("vm")}
	initialization, err := mergeInitialization(c.Body.Find("vm/initialization"), v.Config.Initialization)
	options.initialization = initialization
	if err := cmp.Or(
		err,
		rest.Merge(c.Body, &options),
		v.Busy,
		checkSnapshotsIdle(v),
		fault.When(v.Is(model.VMImageLocked), errVMLocked),
		v.NeedStatus(model.VMDown, model.VMPaused, model.VMSuspended),
	); err != nil {
		return err
	}
	if err := start(c, v, options); err != nil {
		return err
	}
	c.StartJob(v.Name)
	return c.Complete()
}

func start(c *rest.Call, v *model.VM, options startOptions) error {
	if v.Is(model.VMPaused) {
		turn(v, model.VMPoweringUp)
		nextStep(c, v, func() { reachUp(c, v) })
		return nil
	}
	if _, _, err := planRun(c, v, options); err != nil {
		return err
	}
	switch {
	case v.Is(model.VMDown) && v.StatelessSnapshot() != nil:
		dropLeftSnapshot(c, v)
	case v.Is(model.VMDown) && v.Config.Stateless:
		startStateless(c, v, func() error { return runVM(c, v, options) })
	default:
		return runVM(c, v, options)
	}
	return nil
}

// planRun validates a start, and returns where and how it would happen.
func planRun(c *rest.Call, v *model.VM, options startOptions) (*model.Host, model.Mechanism, error) {
	mechanism, mechanismErr := options.mechanism(v)
	h, hostErr := schedule(c.Store, v, c.HostsOf(v.Cluster))
	if err := cmp.Or(mechanismErr, checkBoot(v, options.BootOrder), hostErr); err != nil {
		return nil, "", err
	}
	if options.rebooting {
		return h, mechanism, nil
	}
	return h, mechanism, access.CheckRunQuota(c, v, &v.Config)
}

func runVM(c *rest.Call, v *model.VM, options startOptions) error {
	h, mechanism, err := planRun(c, v, options)
	if err != nil {
		return err
	}
	if err := network.BindPorts(c, h, v.NICs...); err != nil {
		return err
	}
	c.RecordPower(v, model.Start)
	if v.StatelessSnapshot() == nil {
		c.Note(153, v, "VM %s was started by "+c.User.Login()+".")
	}
	v.StopReason = nil
	if v.Is(model.VMSuspended) {
		v.MoveTo(h)
		turn(v, model.VMWaitForLaunch)
		nextStep(c, v, func() {
			v.Status = model.VMRestoring
			nextStep(c, v, func() { reachUp(c, v) })
		})
		return nil
	}
	v.Run = model.Run{Started: model.Timestamp(time.Now()), CDROM: v.Config.CDROM, Once: options.once, BootOrder: options.BootOrder}
	v.MoveTo(h)
	turn(v, model.VMWaitForLaunch)
	nextStep(c, v, func() { launch(c, v, options, mechanism) })
	return nil
}

func checkBoot(v *model.VM, once []string) error {
	order := v.Config.BootOrder
	if once != nil {
		order = once
	}
	plugged := pick.All(v.Disks(), func(d *model.Disk) bool { return model.ByID(v.Attachments, d.ID).Active })
	missing := v.Cluster.MissingNetworks(v.NICs)
	return cmp.Or(
		fault.When(slices.Equal(order, []string{"hd"}) && len(plugged) == 0,
			fault.Conflict("Cannot ^ without at least one bootable disk.\nAlternatives:\n"+
				"- Create a disk for this VM, and rerun the VM.\n"+
				"- Change the boot sequence using the Edit VM command (Boot Option Sub-Tab).\n"+
				"- Use the 'Run Once' command to select a different boot option and rerun the VM.")),
		fault.When(slices.Equal(order, []string{"network"}) && len(v.NICs) == 0,
			fault.Conflict("VM is configured to be 'Network bootable', but no Network Interface is configured.\n"+
				"Alternatives:\n- Select a different boot device (using the 'Run Once' "+
				"command or 'Edit VM' command on Boot Option Sub-Tab).\n"+
				"- Configure Network Interface and rerun the VM.")),
		storage.CheckUnlocked(plugged...),
		fault.When(v.Config.Stateless && v.Config.HighlyAvailable,
			fault.Conflict("~ Highly Available Virtual servers can not be run as stateless.")),
		fault.When(missing != "", fault.Conflict("Failed ^. The following networks (%s) are not defined in the cluster.", missing)),
	)
}

func launch(c *rest.Call, v *model.VM, options startOptions, mechanism model.Mechanism) {
	if c.Doomed || failsToBoot(c.Guest(v), v.Config) {
		c.Doomed = true
		c.Alert(54, v, "Failed to run VM %s.")
		reachDown(c, v, func() {})
		return
	}
	v.Initialized = true
	if mechanism != "" {
		v.InitRuns = append(v.InitRuns, model.InitializationRun{Mechanism: mechanism, Initialization: *options.initialization})
	}
	if options.Pause || v.Config.StartPaused {
		v.Status = model.VMPaused
		return
	}
	v.Status = model.VMPoweringUp
	nextStep(c, v, func() { reachUp(c, v) })
}

func failsToBoot(g *model.Guest, s model.Settings) bool {
	if g.FailedBoots > 0 {
		g.FailedBoots--
		return true
	}
	return g.FailsToBoot || g.FailsToBootIf != nil && g.FailsToBootIf(s)
}
